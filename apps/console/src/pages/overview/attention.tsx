import { CircleCheck, CircleDollarSign, CircleX, Inbox, type LucideIcon, ServerOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { FailureGroup, SpentBudget, StalledAgent } from '#protocol';
import type { Attention } from '#protocol/overview';
import { Card, plural, Time, type Tone } from '../../ui/index.js';
import { BudgetButton } from '../task/budget-dialog.js';
import { ResumeButton } from '../task/remedy.js';

/** The rest are a click away, so that the charts stay in view. */
const FIRST_FAILURES = 3;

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

export function AttentionCard({ approvals, budgets, agents, failures, moreFailures }: Attention) {
  if (approvals.count + budgets.length + agents.length + failures.length === 0) {
    return (
      <p className="card all-clear">
        <CircleCheck /> Nothing needs a person now.
      </p>
    );
  }
  const others = failures.slice(FIRST_FAILURES);
  const note = moreFailures && <span className="muted small">Among the newest 1,000 failed tasks</span>;
  return (
    <Card title="Needs a person" actions={note} flush>
      <ul className="attention">
        <Approvals {...approvals} />
        {budgets.map((budget) => (
          <Budget key={budget.taskId ?? budget.period} {...budget} />
        ))}
        {agents.map((agent) => (
          <Agent key={agent.name} {...agent} />
        ))}
        {failures.slice(0, FIRST_FAILURES).map(failureItem)}
      </ul>
      {others.length > 0 && (
        <details className="attention-rest">
          <summary className="muted">{plural(others.length, 'more error')}</summary>
          <ul className="attention">{others.map(failureItem)}</ul>
        </details>
      )}
    </Card>
  );
}
