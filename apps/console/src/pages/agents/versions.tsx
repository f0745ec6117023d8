import type { Agent, AgentVersion } from '#protocol/agents';
import { Badge, Card, type Column, formatCount, Table } from '../../ui/index.js';

function Advice({ version: { workers, liveTasks }, isNewest }: { version: AgentVersion; isNewest: boolean }) {
  if (workers === 0 && liveTasks > 0) return <Badge tone="danger">its tasks have no worker</Badge>;
  if (isNewest || workers === 0) return null;
  return liveTasks === 0 ? (
    <Badge tone="success">its workers may stop</Badge>
  ) : (
    <Badge tone="warning">keep a worker</Badge>
  );
}

/** Shown while a deploy has left more than one. */
export function Versions({ agent: { versions } }: { agent: Agent }) {
  if (versions.length < 2) return null;
  const newest = versions.find(({ workers }) => workers > 0);
  const columns: Column<AgentVersion>[] = [
    { title: 'Version', cell: ({ version }) => version },
    { title: 'Workers', kind: 'number', cell: ({ workers }) => workers },
    { title: 'Live tasks', kind: 'number', cell: ({ liveTasks }) => formatCount(liveTasks) },
    { title: 'Status', cell: (version) => <Advice version={version} isNewest={version === newest} /> },
  ];
  return (
    <Card flush>
      <Table label="Versions" columns={columns} rows={versions} keyOf={({ version }) => String(version)} />
    </Card>
  );
}
