import { useQuery } from '@tanstack/react-query';
import { Server } from 'lucide-react';
import { Link } from 'react-router';
import type { Worker } from '#protocol/agents';
import { workersQuery } from '../../api/index.js';
import {
  Badge,
  Card,
  Code,
  type Column,
  Empty,
  formatCount,
  Loaded,
  Page,
  Stats,
  Table,
  Time,
  useParam,
} from '../../ui/index.js';
import { Load } from '../agents/agent-status.js';
import { hasLeft, instancesOf, InstanceTable, isHealthy, WorkerStatus } from './instances.js';

const unhealthyInstances = (worker: Worker) => instancesOf(worker).filter((instance) => !isHealthy(instance));

function Health({ worker }: { worker: Worker }) {
  const { length } = unhealthyInstances(worker);
  return (
    <>
      {worker.agents.length} {length > 0 && <Badge tone="danger">{length} not healthy</Badge>}
    </>
  );
}

const COLUMNS: Column<Worker>[] = [
  {
    title: 'Worker',
    cell: (worker) => (hasLeft(worker) ? worker.name : <Link to={`?id=${worker.id}`}>{worker.name}</Link>),
  },
  { title: 'Status', cell: (worker) => <WorkerStatus worker={worker} /> },
  { title: 'Cluster', cell: ({ cluster }) => cluster },
  { title: 'Agents', cell: (worker) => <Health worker={worker} /> },
  { title: 'Running', width: '160px', cell: (worker) => !hasLeft(worker) && <Load {...worker} /> },
  { title: 'Started', cell: ({ startedAt }) => <Time at={startedAt} /> },
  { title: 'Last heard', cell: ({ seenAt }) => <Time at={seenAt} /> },
];

function Fleet({ workers }: { workers: Worker[] }) {
  const present = workers.filter((worker) => !hasLeft(worker));
  const sum = (field: 'running' | 'slots') =>
    formatCount(present.reduce((total, worker) => total + worker[field], 0));
  const stats = {
    Workers: present.length,
    Running: `${sum('running')} of ${sum('slots')}`,
    Clusters: new Set(present.flatMap(({ cluster }) => cluster ?? [])).size,
    'Agents not healthy': present.flatMap(unhealthyInstances).length,
  };
  return (
    <>
      <Stats stats={stats} />
      <Card flush>
        <Table
          label="Workers"
          columns={COLUMNS}
          rows={[...present, ...workers.filter(hasLeft)]}
          keyOf={({ id }) => id}
        />
      </Card>
    </>
  );
}

function WorkerPage({ worker }: { worker: Worker }) {
  const description = (
    <>
      Process {worker.pid}
      {worker.cluster && ` in the cluster ${worker.cluster}`}, started <Time at={worker.startedAt} />
    </>
  );
  return (
    <Page
      title={worker.name}
      back={{ to: '/workers', label: 'Workers' }}
      badge={<WorkerStatus worker={worker} />}
      description={description}
    >
      <Card flush>
        <InstanceTable instances={instancesOf(worker)} by="agent" />
      </Card>
    </Page>
  );
}

export default function WorkersPage() {
  const workers = useQuery(workersQuery);
  const [id] = useParam('id');
  const chosen = workers.data?.find((worker) => worker.id === id && !hasLeft(worker));
  if (chosen) return <WorkerPage worker={chosen} />;

  const empty = (
    <Card>
      <Empty icon={Server} title="No worker is connected">
        <p>A worker runs the agents in a folder. It needs this address, and a key with the scope “worker”.</p>
        <Code
          label="the command"
          text={`GODMODE_URL=${location.origin} GODMODE_KEY=… \\\n  godmode worker agents`}
        />
      </Empty>
    </Card>
  );
  return (
    <Page title="Workers" description="The processes that run agents, and those that left in the last hour.">
      <Loaded query={workers} empty={empty}>
        {(workers) => <Fleet workers={workers} />}
      </Loaded>
    </Page>
  );
}
