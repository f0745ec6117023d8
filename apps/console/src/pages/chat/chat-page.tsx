import './chat.css';
import { UserPen, Users } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useParams } from 'react-router';
import { useCan, useMe } from '../../api/index.js';
import {
  Badge,
  Button,
  DialogButton,
  Failure,
  Field,
  Loading,
  Notice,
  Page,
  textOf,
  useParam,
} from '../../ui/index.js';
import { PauseButton } from '../rooms/pause-button.js';
import { Composer } from './composer.js';
import { Roster } from './roster.js';
import { Transcript } from './transcript.js';
import { type RoomState, useRoom } from './use-room.js';

const STORAGE_KEY = 'godmode.username';

function Presence({ room: { state, status } }: { room: RoomState }) {
  if (state === 'reconnecting')
    return (
      <Badge dot tone="warning">
        reconnecting
      </Badge>
    );
  if (state !== 'open') return null;
  return status?.paused ? (
    <Badge dot tone="warning">
      paused
    </Badge>
  ) : (
    <Badge dot tone="success">
      live
    </Badge>
  );
}

function Conversation({ room, showsRoster }: { room: RoomState; showsRoster: boolean }) {
  const maySpeak = useCan('submit');
  const transcript = useRef<HTMLDivElement>(null);
  // The transcript is laid out in reverse, so its origin is its end.
  const showEnd = () => transcript.current?.scrollTo(0, 0);
  const { error, status } = room;
  if (error) return <Failure error={error} />;
  if (!status) return <Loading />;
  return (
    <div className="chat card" data-roster={showsRoster}>
      <div className="chat-talk">
        {status.notice && <Notice tone="warning">{status.notice}</Notice>}
        <Transcript ref={transcript} room={room} personas={status.personas} />
        <Composer room={room} maySpeak={maySpeak} onSend={showEnd} />
      </div>
      <Roster status={status} />
    </div>
  );
}

function Chat({ name }: { name: string }) {
  const [named, setNamed] = useParam('username');
  const [storedName] = useState(() => localStorage.getItem(STORAGE_KEY) ?? undefined);
  const room = useRoom(name, named || storedName);
  const [showsRoster, setShowsRoster] = useState(false);
  const isAlone = useMe().room !== null;

  // Only a name that a room has accepted, so that a refused one does not shut its owner out of the next.
  useEffect(() => {
    if (room.username === named) localStorage.setItem(STORAGE_KEY, named);
  }, [named, room.username]);

  function rename(form: FormData) {
    setNamed(textOf(form, 'username'));
    return Promise.resolve();
  }

  const actions = (
    <>
      {room.status && <PauseButton room={name} paused={room.status.paused} />}
      <DialogButton
        button={{ icon: UserPen, 'aria-label': 'Change your name' }}
        title="Your name in rooms"
        verb="Save"
        action={rename}
      >
        <Field label="Name">
          <input name="username" required defaultValue={room.username} />
        </Field>
      </DialogButton>
      <Button
        className="roster-toggle"
        icon={Users}
        aria-label="About the room"
        aria-pressed={showsRoster}
        onClick={() => setShowsRoster(!showsRoster)}
      />
    </>
  );
  return (
    <Page
      title={name}
      width="full"
      back={isAlone ? undefined : { to: '/rooms', label: 'Rooms' }}
      badge={
        <span role="status">
          <Presence room={room} />
        </span>
      }
      actions={actions}
    >
      <Conversation room={room} showsRoster={showsRoster} />
    </Page>
  );
}

export default function ChatPage() {
  const { name = '' } = useParams();
  return <Chat key={name} name={name} />;
}
