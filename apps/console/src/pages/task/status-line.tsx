import { useQuery } from '@tanstack/react-query';
import { isFinal } from '#protocol/states';
import type { TreeNode } from '#protocol/tasks';
import { shorten } from '#util/text';
import { Button, Notice, useParam } from '../../ui/index.js';
import { nameOf } from '../tasks/task-actions.js';
import { taskQuery } from './queries.js';
import { Remedy } from './remedy.js';
import type { Outline } from './tree/outline.js';

const MESSAGE_CHARS = 300;

/** The failed task that has no failed child, on the way down from the top. */
function causeIn({ spans, top }: Outline): string | undefined {
  let cause = top.task;
  for (const { task } of spans) if (task.parentId === cause.id && task.state === 'failed') cause = task;
  return cause === top.task ? undefined : cause.id;
}

function FinalError({ task: { state, error }, outline }: { task: TreeNode; outline: Outline }) {
  const [, select] = useParam('at');
  if (!error) return null;
  const cause = error.code === 'child_failed' && causeIn(outline);
  const action = cause && <Button onClick={() => select(cause)}>See the cause</Button>;
  return (
    <Notice tone={state === 'failed' ? 'danger' : 'neutral'} action={action}>
      {shorten(error.message || error.code, MESSAGE_CHARS)}
    </Notice>
  );
}

/** One line on the tree's status: what blocks it, however deep that is, or what ended it. */
export function StatusLine({ task, outline }: { task: TreeNode; outline: Outline }) {
  const [, select] = useParam('at');
  const { data: blocker } = useQuery(taskQuery(outline.blocker.key));
  if (isFinal(task.state)) return <FinalError task={task} outline={outline} />;
  if (blocker?.reason && blocker.id !== task.id) {
    const subject = (
      <button type="button" className="status-subject" onClick={() => select(blocker.id)}>
        {nameOf(blocker)}:
      </button>
    );
    return <Remedy key={blocker.id} task={blocker} subject={subject} />;
  }
  // There is always a line while it goes on, so that the page does not jump as it runs and waits by turns.
  return task.reason ? <Remedy task={task} /> : <Notice>It is under way.</Notice>;
}
