import { Link } from 'react-router';
import type { TaskState } from '#protocol/states';
import type { TreeNode } from '#protocol/tasks';
import { client, useCan } from '../../api/index.js';
import { DialogButton, Notice, shortId } from '../../ui/index.js';
import { isRetryable } from '../tasks/task-actions.js';

const PROGRESS: Record<TaskState, string> = {
  queued: 'Its undo is queued.',
  running: 'Its undo is running.',
  waiting: 'Its undo is waiting.',
  succeeded: 'It has been undone.',
  failed: 'Its undo has failed, so some of its steps are not undone.',
  cancelled: 'Its undo was cancelled, so some of its steps may not be undone.',
};

function DismissButton({ undoId }: { undoId: string }) {
  if (!useCan('admin')) return null;
  return (
    <DialogButton
      button={{ children: 'Dismiss' }}
      title="Dismiss the undo?"
      verb="Delete the undo"
      danger
      action={() => client.delete(undoId, { force: true })}
    >
      <p>
        Do so once you have put right by hand what it left. It is deleted, and this task counts as undone.
      </p>
    </DialogButton>
  );
}

/** Links a task and its undo to each other. */
export function UndoNotice({ task: { undo, undoes } }: { task: TreeNode }) {
  if (undoes) {
    return (
      <Notice tone="neutral">
        This undoes the steps of <Link to={`/tasks/${undoes}`}>task {shortId(undoes)}</Link>.
      </Notice>
    );
  }
  if (!undo) return null;
  const hasFailed = isRetryable(undo.state);
  const actions = (
    <>
      {hasFailed && <DismissButton undoId={undo.taskId} />}
      <Link className="button" to={`/tasks/${undo.taskId}`}>
        See the undo
      </Link>
    </>
  );
  return (
    <Notice tone={hasFailed ? 'danger' : 'neutral'} action={actions}>
      {PROGRESS[undo.state]}
    </Notice>
  );
}
