import { Link, useNavigate } from 'react-router';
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

function DismissButton({ id, originId }: { id: string; originId: string }) {
  const navigate = useNavigate();
  async function dismiss() {
    await client.delete(id, { force: true });
    await navigate(`/tasks/${originId}`);
  }
  if (!useCan('admin')) return null;
  return (
    <DialogButton
      button={{ children: 'Dismiss' }}
      title="Dismiss this undo?"
      verb="Delete the undo"
      danger
      action={dismiss}
    >
      <p>
        Do so once you have put right by hand what it left. It is deleted, and its origin counts as undone.
      </p>
    </DialogButton>
  );
}

/** Links a task and its undo to each other. */
export function UndoNotice({ task: { id, state, parentId, undo, undoes } }: { task: TreeNode }) {
  if (undoes) {
    const action = parentId === null && isRetryable(state) && <DismissButton id={id} originId={undoes} />;
    return (
      <Notice tone="neutral" action={action}>
        This undoes the steps of <Link to={`/tasks/${undoes}`}>task {shortId(undoes)}</Link>.
      </Notice>
    );
  }
  if (!undo) return null;
  const action = (
    <Link className="button" to={`/tasks/${undo.taskId}`}>
      See the undo
    </Link>
  );
  return (
    <Notice tone={isRetryable(undo.state) ? 'danger' : 'neutral'} action={action}>
      {PROGRESS[undo.state]}
    </Notice>
  );
}
