import {
  CircleCheck,
  CircleDollarSign,
  CircleX,
  GitCompare,
  Inbox,
  type LucideIcon,
  ServerOff,
  Undo2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { FailureGroup, SpentBudget, StalledAgent, StuckTasks, StuckUndo } from '#protocol';
import type { Attention } from '#protocol/overview';
import { UNDO_PROBLEMS } from '#protocol/states';
import { client, useCan } from '../../api/index.js';
import { Card, DialogButton, plural, shortId, Time, toast, type Tone } from '../../ui/index.js';
import { BudgetButton } from '../task/budget-dialog.js';
import { ResumeButton } from '../task/remedy.js';

/** The rest are a click away, so that the charts stay in view. */
const FIRST_ITEMS = 3;

interface ItemProps {
  icon: LucideIcon;
  tone: Tone;
  title: ReactNode;
  detail: ReactNode;
  children: ReactNode;
}

function Item({ icon: Icon, tone, title, detail, children }: ItemProps) {
  return (
    <li data-tone={tone}>
      <span className="attention-icon">
        <Icon />
      </span>
      <div>
        <strong>{title}</strong>
        <span className="muted small">{detail}</span>
      </div>
      <div className="row">{children}</div>
    </li>
  );
}

function Approvals({ count, oldestAt }: Attention['approvals']) {
  if (oldestAt === null) return null;
  const detail = (
    <>
      {count === 1 ? 'Asked' : 'The oldest was asked'} <Time at={oldestAt} />
    </>
  );
  return (
    <Item icon={Inbox} tone="warning" title={`${plural(count, 'approval')} to decide`} detail={detail}>
      <Link className="button" to="/approvals">
        Review
      </Link>
    </Item>
  );
}

function Budget({ taskId, agent, period, paused }: SpentBudget) {
  const title = period
    ? `The budget for the ${period} is spent`
    : `A task of ${agent ?? 'an agent'} has spent its budget`;
  return (
    <Item icon={CircleDollarSign} tone="warning" title={title} detail={`${plural(paused, 'task')} paused`}>
      {taskId && (
        <Link className="button" data-look="quiet" to={`/tasks/${taskId}`}>
          See the task
        </Link>
      )}
      <BudgetButton owner={{ taskId, period }}>Raise the budget</BudgetButton>
    </Item>
  );
}

function Agent({ name, status, backlog }: StalledAgent) {
  return (
    <Item
      icon={ServerOff}
      tone="danger"
      title={`${name} is ${status}`}
      detail={`${plural(backlog, 'task')} queued`}
    >
      <Link className="button" data-look="quiet" to={`/tasks?agent=${name}&state=queued`}>
        See the backlog
      </Link>
      {status === 'paused' ? (
        <ResumeButton agent={name} />
      ) : (
        <Link className="button" to={`/agents/${name}`}>
          See the agent
        </Link>
      )}
    </Item>
  );
}

function Stranded({ agent, version, count }: StuckTasks) {
  const resume = async () => toast(`Resumed ${plural(await client.resumeTasks({ agent, version }), 'task')}`);
  return (
    <Item
      icon={ServerOff}
      tone="danger"
      title={`No worker runs version ${version} of ${agent}`}
      detail={`${plural(count, 'task')} stranded`}
    >
      <Link
        className="button"
        data-look="quiet"
        to={`/tasks?agent=${agent}&version=${version}&state=queued&state=waiting`}
      >
        See the tasks
      </Link>
      {useCan('submit') && (
        <DialogButton
          button={{ children: 'Resume them' }}
          title={`Resume the tasks of version ${version}?`}
          verb="Move them"
          action={resume}
        >
          <p>
            They go on under the newest version of {agent}. One whose recorded steps do not fit it stops as
            diverged, before anything new runs.
          </p>
        </DialogButton>
      )}
    </Item>
  );
}

function Diverged({ agent, version, count }: StuckTasks) {
  return (
    <Item
      icon={GitCompare}
      tone="danger"
      title={`The code of ${agent} does not fit what its tasks recorded`}
      detail={`${plural(count, 'task')} diverged on version ${version}`}
    >
      <Link className="button" to={`/tasks?agent=${agent}&version=${version}&diverged=true`}>
        See the tasks
      </Link>
    </Item>
  );
}

function Undo({ taskId, undoes, agent, problem }: StuckUndo) {
  return (
    <Item
      icon={Undo2}
      tone="danger"
      title={`An undo of ${agent} ${UNDO_PROBLEMS[problem]}`}
      detail={`Task ${shortId(undoes)} is not undone`}
    >
      <Link className="button" to={`/tasks/${taskId}`}>
        See the undo
      </Link>
    </Item>
  );
}

function Failures({ agent, code, message, count, taskId, failedAt }: FailureGroup) {
  const detail = (
    <>
      {plural(count, 'task')} of {agent} · {code} · latest <Time at={failedAt} />
    </>
  );
  return (
    <Item icon={CircleX} tone="danger" title={message || code} detail={detail}>
      <Link className="button" data-look="quiet" to={`/tasks?agent=${agent}&state=failed`}>
        Its failed tasks
      </Link>
      <Link className="button" to={`/tasks/${taskId}`}>
        See the latest
      </Link>
    </Item>
  );
}

const failureItem = (group: FailureGroup) => <Failures key={group.taskId} {...group} />;
const undoItem = (undo: StuckUndo) => <Undo key={undo.taskId} {...undo} />;

function Rest({ summary, children }: { summary: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <details className="attention-rest">
      <summary className="muted">{summary}</summary>
      <ul className="attention">{children}</ul>
    </details>
  );
}

export function AttentionCard(attention: Attention) {
  const { approvals, budgets, agents, stranded, diverged, undos, moreUndos, failures, moreFailures } =
    attention;
  if (approvals.count + [budgets, agents, stranded, diverged, undos, failures].flat().length === 0) {
    return (
      <p className="card all-clear">
        <CircleCheck /> Nothing needs a person now.
      </p>
    );
  }
  const otherUndos = undos.slice(FIRST_ITEMS);
  const otherFailures = failures.slice(FIRST_ITEMS);
  const note = moreFailures && <span className="muted small">Among the newest 1,000 failed tasks</span>;
  return (
    <Card title="Needs a person" actions={note} flush>
      <ul className="attention">
        {undos.slice(0, FIRST_ITEMS).map(undoItem)}
        <Approvals {...approvals} />
        {budgets.map((budget) => (
          <Budget key={budget.taskId ?? budget.period} {...budget} />
        ))}
        {agents.map((agent) => (
          <Agent key={agent.name} {...agent} />
        ))}
        {stranded.map((group) => (
          <Stranded key={`${group.agent} ${group.version}`} {...group} />
        ))}
        {diverged.map((group) => (
          <Diverged key={`${group.agent} ${group.version}`} {...group} />
        ))}
        {failures.slice(0, FIRST_ITEMS).map(failureItem)}
      </ul>
      <Rest summary={`${moreUndos ? 'Over ' : ''}${plural(otherUndos.length, 'more undo')}`}>
        {otherUndos.map(undoItem)}
      </Rest>
      <Rest summary={plural(otherFailures.length, 'more error')}>{otherFailures.map(failureItem)}</Rest>
    </Card>
  );
}
