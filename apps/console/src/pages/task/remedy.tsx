import { useQuery } from '@tanstack/react-query';
import { Hand, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Reason, TreeNode } from '#protocol/tasks';
import { client, useIsFleetAdmin } from '../../api/index.js';
import { ActionButton, Button, Dialog, Loaded, Notice, shortId } from '../../ui/index.js';
import { ApprovalCard } from '../approvals/approval-card.js';
import { BudgetButton } from './budget-dialog.js';
import { ResumeTaskButton } from './resume-button.js';
import { SignalButton } from './signal-button.js';

/** These reasons resolve without anyone acting. */
const ORDINARY = new Set<Reason['code']>([
  'children',
  'after',
  'sleep',
  'delayed',
  'backoff',
  'starting',
  'no_slot',
  'stopping',
  'undo',
]);

export function ResumeButton({ agent }: { agent: string }) {
  if (!useIsFleetAdmin()) return null;
  return (
    <ActionButton icon={Play} action={() => client.resume(agent)}>
      Resume {agent}
    </ActionButton>
  );
}

function ApprovalDialog({ id, onClose }: { id: string; onClose: () => void }) {
  // Once it is decided it is gone, so it is not asked for again.
  const approval = useQuery({
    queryKey: ['approval', id],
    queryFn: () => client.approval(id),
    staleTime: 'static',
    gcTime: 0,
  });
  return (
    <Dialog title="Approval" onClose={onClose}>
      <div className="remedy-approval">
        <Loaded query={approval}>{(approval) => <ApprovalCard approval={approval} />}</Loaded>
      </div>
    </Dialog>
  );
}

function ReviewButton({ approvalId }: { approvalId: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button look="primary" icon={Hand} onClick={() => setOpen(true)}>
        Review
      </Button>
      {isOpen && <ApprovalDialog id={approvalId} onClose={() => setOpen(false)} />}
    </>
  );
}

const linkTo = (to: string, text: string) => (
  <Link className="button" to={to}>
    {text}
  </Link>
);

function remedyFor(task: TreeNode, reason: Reason): ReactNode {
  const { id, agent } = task;
  const { code, approvalId, signal, taskId } = reason;
  if (approvalId) return <ReviewButton key={approvalId} approvalId={approvalId} />;
  if (code === 'signal') return <SignalButton key={signal} taskId={id} name={signal} />;
  if (code === 'budget') return <BudgetButton owner={reason}>Raise the budget</BudgetButton>;
  if (code === 'paused') return <ResumeButton agent={agent} />;
  if (code === 'version' || code === 'diverged') return <ResumeTaskButton task={task} />;
  if (code === 'undo') return taskId && linkTo(`/tasks/${taskId}`, 'See that undo');
  if (code === 'stopping') return taskId && taskId !== id && linkTo(`/tasks/${taskId}`, 'See that task');
  if (code === 'no_worker' || code === 'no_slot') return linkTo(`/agents/${agent}`, 'See the agent');
  return taskId && linkTo(`/tasks/${taskId}`, 'See the holder');
}

/** A message names the command or the route that would help. Here a button does that, or the tree shows it. */
const INSTRUCTION = / (Give it|See them|See who) with `[^`]*`\.| (Send|Raise) it with (POST|PATCH) \S+/;
/** The sentence of a tenant's budget goes on after its route. */
const ROUTE = / with PUT \S+(?=, or wait)/;
const TASK_ID = /(?<=\btask )[\da-f-]{36}/g;

function Message({ text }: { text: string }) {
  const plain = text.replace(INSTRUCTION, '').replace(ROUTE, '').replace(TASK_ID, shortId);
  // Splitting at a group leaves what was quoted at the odd places.
  const parts = plain.split(/`([^`]+)`/);
  return parts.map((part, index) => (index % 2 === 0 ? part : <code key={index}>{part}</code>));
}

/** Why a task is not running, and what would help. `subject` names it, where it is not the page's own. */
export function Remedy({ task, subject }: { task: TreeNode; subject?: ReactNode }) {
  const { reason } = task;
  if (!reason) return null;
  // It waits for something else now, and would find no worker afterwards.
  const isAlsoStranded = task.stranded && reason.code !== 'version' && reason.code !== 'diverged';
  return (
    <>
      <Notice tone={ORDINARY.has(reason.code) ? 'neutral' : 'warning'} action={remedyFor(task, reason)}>
        {subject}
        <Message text={reason.message} />
      </Notice>
      {isAlsoStranded && (
        <Notice tone="warning" action={<ResumeTaskButton task={task} />}>
          {subject}
          It is bound to version {task.version}, which no worker runs.
        </Notice>
      )}
    </>
  );
}
