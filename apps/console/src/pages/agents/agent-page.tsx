import { useQuery } from '@tanstack/react-query';
import { ListTree, ServerOff } from 'lucide-react';
import { Link, useParams } from 'react-router';
import type { Agent } from '#protocol/agents';
import { bindingOf, client, POLL_MS, useMe, workersQuery } from '../../api/index.js';
import { Card, Empty, Facts, formatCount, Json, Loaded, Notice, Page, Stats, Tabs } from '../../ui/index.js';
import { instancesOf, InstanceTable } from '../workers/instances.js';
import { AgentStatus, PauseButton } from './agent-status.js';
import { Memories } from './memories.js';
import { RunForm } from './run-form.js';
import { Versions } from './versions.js';

const WHY_IDLE = {
  offline:
    'No healthy worker offers this agent. Its tasks stay queued until one does: start a worker on its folder.',
  paused: 'This agent is paused. Its tasks stay queued until it is resumed.',
};

function Definition({ agent }: { agent: Agent }) {
  const { mode, image, version, capabilities, handlers, input, output } = agent;
  const facts = {
    Mode: mode,
    Image: image && <code>{image}</code>,
    Version: version,
    Capabilities: capabilities.join(', '),
    'Listens to': handlers.on.join(', '),
    'Bids for tasks': handlers.bid && 'yes',
    'Can lead a cluster': handlers.lead && 'yes',
  };
  return (
    <>
      <Card>
        <Facts facts={facts} />
      </Card>
      <div className="columns">
        {input && (
          <Card title="Input schema">
            <Json label="the input schema" value={input} />
          </Card>
        )}
        {output && (
          <Card title="Output schema">
            <Json label="the output schema" value={output} />
          </Card>
        )}
      </div>
    </>
  );
}

function Workers({ agent }: { agent: Agent }) {
  const workers = useQuery({
    ...workersQuery,
    select: (all) => all.flatMap(instancesOf).filter(({ name }) => name === agent.name),
  });
  const empty = (
    <Empty
      icon={ServerOff}
      title={agent.image ? 'It runs as Kubernetes Jobs, on no worker' : 'No worker offers it'}
    />
  );
  return (
    <Card flush>
      <Loaded query={workers} empty={empty}>
        {(instances) => <InstanceTable instances={instances} by="worker" />}
      </Loaded>
    </Card>
  );
}

function Tab({ agent, tab }: { agent: Agent; tab: string | undefined }) {
  if (tab === 'workers') return <Workers agent={agent} />;
  if (tab === 'memories') return <Memories agent={agent.name} />;
  if (tab === 'definition') return <Definition agent={agent} />;
  return <RunForm key={JSON.stringify(agent.input)} agent={agent} />;
}

export default function AgentPage() {
  const { name = '', tab } = useParams();
  const query = useQuery({
    queryKey: ['agents', name],
    queryFn: () => client.agent(name),
    refetchInterval: POLL_MS,
  });
  const agent = query.data;
  const tenantTabs = [
    { to: `/agents/${name}/workers`, label: 'Workers' },
    { to: `/agents/${name}/memories`, label: 'Memories' },
  ];
  const tabs = [
    { to: `/agents/${name}`, label: 'Run' },
    ...(bindingOf(useMe()) ? [] : tenantTabs),
    { to: `/agents/${name}/definition`, label: 'Definition' },
  ];
  return (
    <Page
      key={name}
      title={name}
      back={{ to: '/agents', label: 'Agents' }}
      badge={agent && <AgentStatus agent={agent} />}
      description={agent?.description}
      actions={
        agent && (
          <>
            <Link className="button" to={`/tasks?agent=${name}`}>
              <ListTree /> Its tasks
            </Link>
            <PauseButton agent={agent} />
          </>
        )
      }
    >
      <Loaded query={query}>
        {(agent) => (
          <>
            {agent.status !== 'online' && <Notice tone="warning">{WHY_IDLE[agent.status]}</Notice>}
            <Stats
              stats={{
                Running: `${formatCount(agent.running)} of ${formatCount(agent.slots)}`,
                Backlog: formatCount(agent.backlog),
                Workers: agent.workers,
                Version: agent.version,
              }}
            />
            <Versions agent={agent} />
            <Tabs label="Agent" tabs={tabs} />
            <Tab agent={agent} tab={tab} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
