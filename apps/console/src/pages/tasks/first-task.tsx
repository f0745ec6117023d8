import './tasks.css';
import { useQuery } from '@tanstack/react-query';
import { Play, Rocket } from 'lucide-react';
import { Link } from 'react-router';
import { agentsQuery, tenant } from '../../api/index.js';
import { Code, Empty, Loaded } from '../../ui/index.js';
import { FIRST_AGENT, firstRunLine } from '../agents/commands.js';

const MAX_AGENTS = 6;

function WriteAnAgent() {
  return (
    <>
      <p>
        A task is one piece of work for an agent, and an agent is one file. Save this as <code>hello.ts</code>{' '}
        in the folder that <code>godmode dev</code> watches:
      </p>
      <Code label="a first agent" text={FIRST_AGENT} />
      <p>Then run it from a shell:</p>
      <Code label="the command" text={firstRunLine(tenant)} />
    </>
  );
}

function PickAnAgent({ names }: { names: string[] }) {
  return (
    <>
      <p>Or run an agent from its form. These are online:</p>
      <div className="row first-task-agents">
        {names.slice(0, MAX_AGENTS).map((name) => (
          <Link key={name} className="button" to={`/agents/${name}`}>
            <Play /> {name}
          </Link>
        ))}
        {names.length > MAX_AGENTS && <Link to="/agents">and {names.length - MAX_AGENTS} more</Link>}
      </div>
    </>
  );
}

/** In place of a page, while the tenant has no tasks. */
export function FirstTask() {
  const agents = useQuery(agentsQuery);
  return (
    <div className="first-task">
      <Empty icon={Rocket} title="Run your first task">
        <WriteAnAgent />
        <Loaded query={agents}>
          {(all) => {
            const ready = all.filter(({ status, handlers }) => status === 'online' && handlers.run);
            return ready.length > 0 && <PickAnAgent names={ready.map(({ name }) => name)} />;
          }}
        </Loaded>
      </Empty>
    </div>
  );
}
