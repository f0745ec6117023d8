import { Radio } from 'lucide-react';
import { Link } from 'react-router';
import { isReserved } from '#protocol/channel-names';
import type { Channel } from '#protocol/channels';
import { client, useCan, usePages } from '../../api/index.js';
import {
  Card,
  type Column,
  DeleteButton,
  Empty,
  formatCount,
  Loaded,
  More,
  Page,
  Table,
} from '../../ui/index.js';
import { PublishDialog } from './publish-dialog.js';

function Delete({ name }: { name: string }) {
  if (!useCan('admin') || isReserved(name)) return null;
  return (
    <DeleteButton name={name} action={() => client.channels.delete(name)}>
      Its messages are deleted too. Their deliveries carry on.
    </DeleteButton>
  );
}

function Subscribers({ names }: { names: string[] }) {
  if (names.length === 0) return <span className="muted">None</span>;
  return (
    <span className="row">
      {names.map((name) => (
        <Link key={name} to={`/agents/${name}`}>
          {name}
        </Link>
      ))}
    </span>
  );
}

const COLUMNS: Column<Channel>[] = [
  { title: 'Channel', cell: ({ name }) => <Link to={`/channels/${encodeURIComponent(name)}`}>{name}</Link> },
  { title: 'Subscribers', cell: ({ subscribers }) => <Subscribers names={subscribers} /> },
  {
    title: 'Open to',
    cell: ({ members }) => members?.join(', ') ?? <span className="muted">Every agent</span>,
  },
  { title: 'Messages', kind: 'number', cell: ({ seq }) => formatCount(seq) },
  { title: 'Actions', kind: 'actions', cell: ({ name }) => <Delete name={name} /> },
];

export default function ChannelsPage() {
  const channels = usePages(['channels'], (page) => client.channels.list(page));
  const empty = (
    <Empty icon={Radio} title="No channels yet">
      <p>
        A channel begins with its first message. An agent publishes with <code>ctx.publish</code>, and
        subscribes with <code>on</code>.
      </p>
    </Empty>
  );
  return (
    <Page title="Channels" description="Where agents publish, and who listens." actions={<PublishDialog />}>
      <Card flush>
        <Loaded query={channels} empty={empty}>
          {(rows) => <Table label="Channels" columns={COLUMNS} rows={rows} keyOf={({ name }) => name} />}
        </Loaded>
        <More query={channels} />
      </Card>
    </Page>
  );
}
