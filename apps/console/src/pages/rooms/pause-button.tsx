import { Pause, Play } from 'lucide-react';
import { client, useCan } from '../../api/index.js';
import { ActionButton } from '../../ui/index.js';

/** Silences a room's personas, or lets them talk again. */
export function PauseButton({ room, paused, compact }: { room: string; paused: boolean; compact?: boolean }) {
  if (!useCan('submit')) return null;
  return (
    <ActionButton
      look={compact ? 'quiet' : 'plain'}
      icon={paused ? Play : Pause}
      aria-label={`${paused ? 'Resume' : 'Pause'} ${room}`}
      action={() => (paused ? client.rooms.resume(room) : client.rooms.pause(room))}
    />
  );
}
