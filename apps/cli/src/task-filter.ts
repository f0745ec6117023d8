import type { TaskFilter } from '#client';
import { parseLabels } from './describe.js';

export interface FilterOptions extends Pick<
  TaskFilter,
  'state' | 'agent' | 'subject' | 'thread' | 'diverged' | 'createdAfter' | 'createdBefore' | 'finishedAfter'
> {
  label?: string[];
  agentVersion?: number;
}

/** Undefined if the options set no condition. */
export function filterOf(options: FilterOptions): TaskFilter | undefined {
  const {
    state,
    agent,
    label,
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
