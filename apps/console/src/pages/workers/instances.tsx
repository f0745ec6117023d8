import { Link } from 'react-router';
import type { Worker } from '#protocol/agents';
import { Badge, type Column, Table } from '../../ui/index.js';
import { Load } from '../agents/agent-status.js';

/** One agent on one worker. */
type Instance = Worker['agents'][number] & { worker: Worker };

const HEALTH_TONES = {
  healthy: 'success',
  starting: 'info',
  restarting: 'warning',
  unhealthy: 'danger',
  unsandboxed: 'warning',
} as const;
const STATUS_TONES = {
  online: 'success',
  draining: 'warning',
  disconnected: 'warning',
  stopped: 'neutral',
  lost: 'danger',
} as const;

export const hasLeft = ({ status }: Worker): boolean => status === 'stopped' || status === 'lost';

export const instancesOf = (worker: Worker): Instance[] =>
  hasLeft(worker) ? [] : worker.agents.map((agent) => ({ ...agent, worker }));

export function WorkerStatus({ worker: { status } }: { worker: Worker }) {
  return (
    <Badge dot tone={STATUS_TONES[status]}>
      {status}
    </Badge>
  );
}

const NAMES: Record<'agent' | 'worker', Column<Instance>[]> = {
  agent: [{ title: 'Agent', width: '28%', cell: ({ name }) => <Link to={`/agents/${name}`}>{name}</Link> }],
  worker: [
    { title: 'Worker', cell: ({ worker }) => <Link to={`/workers?id=${worker.id}`}>{worker.name}</Link> },
    { title: 'Status', cell: ({ worker }) => <WorkerStatus worker={worker} /> },
    { title: 'Cluster', cell: ({ worker }) => worker.cluster },
  ],
};

const COLUMNS: Column<Instance>[] = [
  {
    title: 'Health',
    cell: ({ health, detail }) => (
      <>
        <Badge dot tone={HEALTH_TONES[health]}>
          {health}
        </Badge>
        {detail && <p className="muted small prose">{detail}</p>}
      </>
    ),
  },
  { title: 'Mode', cell: ({ mode }) => mode },
  { title: 'Version', kind: 'number', cell: ({ version }) => version },
  { title: 'Restarts', kind: 'number', cell: ({ restarts }) => restarts },
  { title: 'Running', width: '160px', cell: (instance) => <Load {...instance} /> },
];

export const isHealthy = ({ health }: Instance): boolean => health === 'healthy';

const unhealthyFirst = (a: Instance, b: Instance) =>
  Number(isHealthy(a)) - Number(isHealthy(b)) || a.name.localeCompare(b.name);

export function InstanceTable({ instances, by }: { instances: Instance[]; by: keyof typeof NAMES }) {
  return (
    <Table
      label={`Health by ${by}`}
      columns={[...NAMES[by], ...COLUMNS]}
      rows={instances.toSorted(unhealthyFirst)}
      keyOf={({ worker, name, version }) => `${worker.id} ${name} ${version}`}
    />
  );
}
