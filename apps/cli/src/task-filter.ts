import type { TaskFilter } from '#client';
import { parseLabels } from './describe.js';

export interface FilterOptions extends Pick<
  TaskFilter,
  'state' | 'agent' | 'subject' | 'thread' | 'diverged' | 'createdAfter' | 'createdBefore' | 'finishedAfter'
> {
  label?: string[];
  parent?: string;
  root?: string;
  agentVersion?: number;
}

/** Undefined if the options set no condition. */
export function filterOf(options: FilterOptions): TaskFilter | undefined {
  const {
    state,
    agent,
    label,
    parent: parentId,
    root: rootId,
    subject,
    thread,
    agentVersion: version,
    diverged,
    createdAfter,
    createdBefore,
    finishedAfter,
  } = options;
  const labels = label && parseLabels(label);
  const filter = {
    state,
    agent,
    labels,
    parentId,
    rootId,
    subject,
    thread,
    version,
    diverged,
    createdAfter,
    createdBefore,
    finishedAfter,
  };
  return Object.values(filter).some((value) => value !== undefined) ? filter : undefined;
}
