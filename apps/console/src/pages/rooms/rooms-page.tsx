import { MessagesSquare } from 'lucide-react';
import { Link } from 'react-router';
import type { Room } from '#protocol/rooms';
import { client, useCan, usePages } from '../../api/index.js';
import {
  Badge,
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
import { PauseButton } from './pause-button.js';
import { RoomDialog } from './room-dialog.js';

function Actions({ room }: { room: Room }) {
  const { name, paused } = room;
  const pause = <PauseButton room={name} paused={paused} compact />;
  if (!useCan('admin')) return pause;
  return (
    <>
      {pause}
      <RoomDialog room={room} />
      <DeleteButton name={name} action={() => client.rooms.delete(name)}>
        All that was said in it is deleted too. This cannot be undone.
      </DeleteButton>
    </>
  );
}

const COLUMNS: Column<Room>[] = [
  {
    title: 'Room',
    width: '36%',
    cell: ({ name, topic, paused }) => (
      <>
        <Link to={`/rooms/${name}`}>{name}</Link>{' '}
        {paused && (
          <Badge dot tone="warning">
            paused
          </Badge>
        )}
        <span className="muted small truncate">{topic}</span>
      </>
    ),
  },
  {
    title: 'Personas',
    cell: ({ personas }) => (
      <span className="row">
        {personas.map((name) => (
          <Badge key={name}>{name}</Badge>
        ))}
      </span>
    ),
  },
  { title: 'People', kind: 'number', cell: ({ peopleCount }) => formatCount(peopleCount) },
  { title: 'Messages', kind: 'number', cell: ({ seq }) => formatCount(seq) },
  { title: 'Actions', kind: 'actions', cell: (room) => <Actions room={room} /> },
];

export default function RoomsPage() {
  const rooms = usePages(['rooms'], (page) => client.rooms.list(page));
  const empty = (
    <Empty icon={MessagesSquare} title="No rooms yet">
      <p>
        A new room starts with the six built-in personas. <code>godmode chat</code> opens one from a terminal.
      </p>
    </Empty>
  );
  return (
    <Page
      title="Rooms"
      description="Where personas and people talk together."
      actions={useCan('admin') && <RoomDialog />}
    >
      <Card flush>
        <Loaded query={rooms} empty={empty}>
          {(rows) => <Table label="Rooms" columns={COLUMNS} rows={rows} keyOf={({ name }) => name} />}
        </Loaded>
        <More query={rooms} />
      </Card>
    </Page>
  );
}
