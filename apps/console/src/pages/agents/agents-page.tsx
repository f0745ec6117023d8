import { useQuery } from '@tanstack/react-query';
import { Bot, Library, SearchX } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import type { Agent } from '#protocol/agents';
import { agentsQuery, bindingOf, useMe } from '../../api/index.js';
import {
  Card,
  Code,
  type Column,
  Empty,
  formatCount,
  hasWords,
  Loaded,
  Page,
  SearchBox,
  Table,
} from '../../ui/index.js';
import { AgentStatus, Load, PauseButton } from './agent-status.js';
import { FIRST_AGENT } from './commands.js';

const COLUMNS: Column<Agent>[] = [
  {
    title: 'Agent',
    width: '40%',
    cell: ({ name, description }) => (
      <>
        <Link to={`/agents/${name}`}>{name}</Link>
        <span className="muted small truncate">{description}</span>
      </>
    ),
  },
  { title: 'Status', cell: (agent) => <AgentStatus agent={agent} /> },
  { title: 'Mode', cell: ({ mode, image }) => (image ? 'image' : mode) },
  { title: 'Version', kind: 'number', cell: ({ version }) => version },
  { title: 'Workers', kind: 'number', cell: ({ workers }) => formatCount(workers) },
  { title: 'Running', cell: (agent) => <Load {...agent} /> },
  {
    title: 'Backlog',
    kind: 'number',
    cell: ({ name, backlog }) =>
      backlog ? <Link to={`/tasks?agent=${name}&state=queued`}>{formatCount(backlog)}</Link> : 0,
  },
  { title: 'Actions', kind: 'actions', cell: (agent) => <PauseButton agent={agent} compact /> },
];

function AgentTable({ agents, filter }: { agents: Agent[]; filter: string }) {
  const shown = agents.filter(({ name, description, status, capabilities }) =>
    hasWords(filter, [name, description, status, ...capabilities]),
  );
  if (shown.length === 0) return <Empty icon={SearchX} title="No agent matches" />;
  return <Table label="Agents" columns={COLUMNS} rows={shown} keyOf={({ name }) => name} />;
}

export default function AgentsPage() {
  const agents = useQuery(agentsQuery);
  const isBound = bindingOf(useMe()) !== undefined;
  const [filter, setFilter] = useState('');
  const empty = (
    <Empty icon={Bot} title="No agents yet">
      <p>
        An agent is one file. Save this as <code>hello.ts</code> in the folder that <code>godmode dev</code>{' '}
        watches, and it appears here.
      </p>
      <Code label="a first agent" text={FIRST_AGENT} />
    </Empty>
  );
  return (
    <Page
      title="Agents"
      description="Every agent that a worker has registered. All tenants share them."
      actions={
        <>
          <SearchBox label="Filter agents" value={filter} onChange={setFilter} />
          {!isBound && (
            <Link className="button" to="/knowledge">
              <Library /> Shared knowledge
            </Link>
          )}
        </>
      }
    >
      <Card flush>
        <Loaded query={agents} empty={empty}>
          {(agents) => <AgentTable agents={agents} filter={filter} />}
        </Loaded>
      </Card>
    </Page>
  );
}
