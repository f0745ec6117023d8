import './tasks.css';
import { Link } from 'react-router';
import type { Reason, TreeNode } from '#protocol/tasks';
import { formatDuration } from '#util/text';
import { useNow } from '../../ui/index.js';
import { labelAddress } from './filter.js';

export const REASON_TITLES: Record<Reason['code'], string> = {
  no_worker: 'No worker is online',
  no_sandbox: 'No worker has a sandbox',
  no_slot: 'Every slot is busy',
  no_queue: 'The queue is away',
  paused: 'Its agent is paused',
  backoff: 'Backs off before a retry',
  delayed: 'Not due yet',
  starting: 'Starting',
  version: 'No worker has its version',
  diverged: 'Diverged',
  stopping: 'Step still running',
  undo: 'After an undo',
  thread: 'Waits for its thread',
  limit: 'Waits at a limit',
  children: 'Waits for its children',
  after: 'Waits for earlier nodes',
  sleep: 'Sleeps',
  signal: 'Waits for a signal',
  approval: 'Waits for an approval',
  budget: 'Out of budget',
};

function Elapsed({ since }: { since: string }) {
  const seconds = Math.floor((useNow() - Date.parse(since)) / 1000);
  return formatDuration(Math.max(seconds, 1) * 1000);
}

/** From its submit until its end, or until now. */
export function Duration({ task: { createdAt, finishedAt } }: { task: TreeNode }) {
  if (finishedAt === null) return <Elapsed since={createdAt} />;
  return formatDuration(Math.max(0, Date.parse(finishedAt) - Date.parse(createdAt)));
}

export function Labels({ labels, most }: { labels: TreeNode['labels']; most?: number }) {
  const all = Object.entries(labels);
  const shown = all.slice(0, most);
  return (
    <>
      {shown.map(([name, value]) => (
        <Link key={name} className="task-label" to={labelAddress(name, value)}>
          {name}={value}
        </Link>
      ))}
      {all.length > shown.length && <span className="muted small">+{all.length - shown.length}</span>}
    </>
  );
}
