import { useQuery } from '@tanstack/react-query';
import { CalendarClock, Play } from 'lucide-react';
import { Link, useNavigate } from 'react-router';
import type { Schedule } from '#protocol/schedules';
import { client, useCan, usePages } from '../../api/index.js';
import {
  Card,
  type Column,
  DeleteButton,
  DialogButton,
  Empty,
  formatInterval,
  formatTime,
  Loaded,
  More,
  Page,
  StateBadge,
  Table,
  Time,
} from '../../ui/index.js';
import { taskQuery } from '../task/queries.js';
import { labelAddress } from '../tasks/filter.js';
import { describeCron } from './cron.js';
import { ScheduleDialog } from './schedule-dialog.js';

function When({ schedule: { cron, every, timezone } }: { schedule: Schedule }) {
  if (cron === null) return `Every ${formatInterval(every ?? 0)}`;
  return (
    <>
      <div className="prose">{describeCron(cron)}</div>
      <span className="muted small">
        <code>{cron}</code> in {timezone}
      </span>
    </>
  );
}

function NextRuns({ next: [first, ...later] }: Pick<Schedule, 'next'>) {
  if (!first) return 'Never';
  return (
    <details>
      <summary>
        <Time at={first} />
      </summary>
      {[first, ...later].map((at) => (
        <div key={at} className="muted small">
          {formatTime(at)}
        </div>
      ))}
    </details>
  );
}

function LastTask({ id }: { id: string }) {
  const { data: task } = useQuery(taskQuery(id));
  return (
    task && (
      <Link to={`/tasks/${id}`}>
        <StateBadge state={task.state} />{' '}
        <span className="muted small">
          <Time at={task.createdAt} />
        </span>
      </Link>
    )
  );
}

function LastRun({ schedule: { lastError, lastTaskId } }: { schedule: Schedule }) {
  if (lastError) return <p className="field-error small prose">{lastError}</p>;
  return lastTaskId ? <LastTask id={lastTaskId} /> : <span className="muted">Not yet</span>;
}

function Actions({ schedule }: { schedule: Schedule }) {
  const { name, task } = schedule;
  const navigate = useNavigate();
  const maySubmit = useCan('submit');
  const isAdmin = useCan('admin');
  const run = async () => navigate(`/tasks/${(await client.submit(task)).id}`);
  return (
    <>
      {maySubmit && (
        <DialogButton
          button={{ look: 'quiet', icon: Play, 'aria-label': `Run ${name} now` }}
          title={`Run ${name} now?`}
          verb="Run"
          action={run}
        >
          <p>Its task is submitted once, and its next runs stay as they are.</p>
        </DialogButton>
      )}
      {isAdmin && <ScheduleDialog schedule={schedule} />}
      {isAdmin && (
        <DeleteButton name={name} action={() => client.deleteSchedule(name)}>
          The tasks that it has started carry on.
        </DeleteButton>
      )}
    </>
  );
}

const COLUMNS: Column<Schedule>[] = [
  {
    title: 'Schedule',
    width: '24%',
    cell: ({ name, task }) => (
      <>
        <Link to={labelAddress('schedule', name)}>{name}</Link>
        <span className="muted small truncate">
          {task.agent ?? task.goal ?? `needs ${task.needs?.join(', ') ?? ''}`}
        </span>
      </>
    ),
  },
  { title: 'When', cell: (schedule) => <When schedule={schedule} /> },
  { title: 'Next runs', width: '200px', cell: ({ next }) => <NextRuns next={next} /> },
  { title: 'Last run', cell: (schedule) => <LastRun schedule={schedule} /> },
  { title: 'Actions', kind: 'actions', cell: (schedule) => <Actions schedule={schedule} /> },
];

export default function SchedulesPage() {
  const schedules = usePages(['schedules'], (page) => client.schedules({ ...page, limit: 50 }));
  const empty = (
    <Empty icon={CalendarClock} title="No schedules yet">
      <p>A schedule submits a task by a cron line or at an interval, once however many supervisors run.</p>
    </Empty>
  );
  return (
    <Page
      title="Schedules"
      description="Tasks that start by the clock."
      actions={useCan('admin') && <ScheduleDialog />}
    >
      <Card flush>
        <Loaded query={schedules} empty={empty}>
          {(rows) => <Table label="Schedules" columns={COLUMNS} rows={rows} keyOf={({ name }) => name} />}
        </Loaded>
        <More query={schedules} />
      </Card>
    </Page>
  );
}
