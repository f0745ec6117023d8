import type { TaskFilter } from '#client';
import type { TaskState } from '#protocol/states';

/** The address has the same names as the API's query. */
export const FILTER_PARAMS = [
  'state',
  'agent',
  'label',
  'roots',
  'rootId',
  'parentId',
  'version',
  'diverged',
];

export const LABEL_PATTERN = '\\s*[^=:\\s]+\\s*[=:].*';

function splitLabel(text: string): [string, string] {
  const [, name = '', value = ''] = /^([^=:]*)[=:]?(.*)$/s.exec(text) ?? [];
  return [name.trim(), value.trim()];
}

export function filterOf(params: URLSearchParams): TaskFilter {
  const states = params.getAll('state').flatMap((list) => list.toLowerCase().split(','));
  // One that is unknown is sent too, to be refused: to drop it would widen what "Cancel all" takes.
  const state = states.filter(Boolean) as TaskState[];
  return {
    // To a bulk action, an empty list would mean no state at all.
    state: state.length > 0 ? state : undefined,
    agent: params.get('agent') || undefined,
    labels: Object.fromEntries(params.getAll('label').map(splitLabel)),
    roots: params.get('roots') === 'true',
    rootId: params.get('rootId') || undefined,
    parentId: params.get('parentId') || undefined,
    version: params.has('version') ? Number(params.get('version')) : undefined,
    diverged: params.get('diverged') === 'true',
  };
}

export const statesOf = ({ state = [] }: TaskFilter) => [state].flat();

/** Each condition in words. There are none if it matches every task. */
export function conditionsOf(filter: TaskFilter): string[] {
  const { agent, labels = {}, roots, rootId, parentId, version, diverged } = filter;
  const conditions = [
    statesOf(filter).join(' or '),
    agent && `agent ${agent}`,
    ...Object.entries(labels).map(([name, value]) => `${name}=${value}`),
    roots && 'roots only',
    rootId && `in the tree ${rootId}`,
    parentId && `children of ${parentId}`,
    version !== undefined && `version ${version}`,
    diverged && 'diverged',
  ];
  return conditions.filter((condition): condition is string => Boolean(condition));
}

export const labelAddress = (name: string, value: string): string =>
  `/tasks?label=${encodeURIComponent(`${name}=${value}`)}`;
