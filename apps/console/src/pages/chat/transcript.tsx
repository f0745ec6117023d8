import { MessagesSquare } from 'lucide-react';
import { memo, type Ref } from 'react';
import type { PersonaStatus } from '#protocol';
import { ActionButton, Empty, formatTime } from '../../ui/index.js';
import { Avatar, colourOf } from './speaker.js';
import type { Line, RoomState } from './use-room.js';

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

const Message = memo(function Message({ line, personas }: { line: Line; personas: PersonaStatus[] }) {
  const { seq, role, sender, agent, content, createdAt } = line;
  return (
    <article className="message" data-seq={seq} data-role={role} style={colourOf(agent, personas)}>
      <Avatar name={sender} isAgent={role === 'assistant'} />
      <div>
        <div className="message-head">
          <bdi className="message-sender">{sender}</bdi>
          {role === 'assistant' && <span className="message-tag">agent</span>}
          <time dateTime={createdAt} title={formatTime(createdAt)}>
            {clock.format(new Date(createdAt))}
          </time>
        </div>
        <p className="message-content prose" dir="auto">
          {content}
        </p>
      </div>
    </article>
  );
});

interface TranscriptProps {
  room: RoomState;
  personas: PersonaStatus[];
  ref: Ref<HTMLDivElement>;
}

export function Transcript({ room, personas, ref }: TranscriptProps) {
  return (
    <div ref={ref} className="transcript" role="log" aria-label="Conversation" tabIndex={0}>
      <div>
        {room.hasEarlier && (
          <div className="more">
            <ActionButton action={room.fetchEarlier}>Show earlier</ActionButton>
          </div>
        )}
        {room.lines.length === 0 && (
          <Empty icon={MessagesSquare} title="Nobody has spoken yet">
            <p>Say something. A persona whom you name always answers.</p>
          </Empty>
        )}
        {room.lines.map((line) => (
          <Message key={line.seq} line={line} personas={personas} />
        ))}
      </div>
    </div>
  );
}
