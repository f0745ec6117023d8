import { useEffect, useRef, useState } from 'react';
import { type ApiError, RoomConnection, type RoomConnectionState } from '#client';
import type { MessageData, StatusData } from '#protocol';
import type { RoomMessage } from '#protocol/rooms';
import { client, tenant, token } from '../../api/index.js';

export type Line = Pick<RoomMessage, 'seq' | 'role' | 'sender' | 'agent' | 'content' | 'createdAt'>;

/** A tab that is left open for days must not grow. Earlier lines can be fetched again. */
const KEPT_LINES = 1000;

function lineOf({ seq, role, sender_name, agent, content, timestamp }: MessageData): Line {
  return { seq, role, sender: sender_name, agent, content, createdAt: timestamp };
}

/** A connection to a room, for as long as the component is mounted. */
export function useRoom(room: string, askedName: string | undefined) {
  const connection = useRef<RoomConnection>(undefined);
  const [lines, setLines] = useState<Line[]>([]);
  const [hasNoEarlier, setNoEarlier] = useState(false);
  const [status, setStatus] = useState<StatusData>();
  const [typing, setTyping] = useState<string[]>([]);
  const [username, setUsername] = useState<string>();
  const [link, setLink] = useState<{ state: RoomConnectionState; error?: ApiError }>({ state: 'connecting' });

  useEffect(() => {
    const opened = new RoomConnection(
      { url: location.origin, room, token, open: (url) => new WebSocket(url) },
      {
        username: askedName,
        tenant,
        cursor: connection.current?.cursor,
        onMessage: (message) =>
          setLines((lines) => [...(lines.length < KEPT_LINES ? lines : lines.slice(1)), lineOf(message)]),
        onWelcome: (welcome) => setUsername(welcome.username),
        onStatus: setStatus,
        onTyping: setTyping,
        onState: (state, error) => setLink({ state, error }),
      },
    );
    connection.current = opened;
    return () => opened.close();
  }, [room, askedName]);

  const first = lines[0]?.seq ?? 1;
  return {
    ...link,
    lines,
    status,
    typing: link.state === 'open' ? typing : [],
    username,
    hasEarlier: first > 1 && !hasNoEarlier,
    say: (content: string) => connection.current?.say(content),
    fetchEarlier: async () => {
      const { items } = await client.rooms.history(room, { order: 'newest', cursor: String(first) });
      setNoEarlier(items.length === 0);
      setLines((lines) => [...items.toReversed(), ...lines]);
    },
  };
}

export type RoomState = ReturnType<typeof useRoom>;
