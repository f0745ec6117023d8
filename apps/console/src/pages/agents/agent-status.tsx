import { Pause, Play } from 'lucide-react';
import type { Agent } from '#protocol/agents';
import { client, useIsFleetAdmin } from '../../api/index.js';
import { ActionButton, Badge, formatCount, Meter } from '../../ui/index.js';

const TONES = { online: 'success', paused: 'warning', offline: 'neutral' } as const;

export function AgentStatus({ agent: { status, backlog } }: { agent: Agent }) {
  return (
    <Badge dot tone={status === 'offline' && backlog > 0 ? 'danger' : TONES[status]}>
      {status}
    </Badge>
  );
}

export function Load({ running, slots }: { running: number; slots: number }) {
  return (
    <>
      <span className="small">
        {formatCount(running)} <span className="muted">of {formatCount(slots)}</span>
      </span>
      <Meter value={running} max={slots} tone={running >= slots ? 'warning' : 'info'} />
    </>
  );
}

export function PauseButton({ agent: { name, status }, compact }: { agent: Agent; compact?: boolean }) {
  const isPaused = status === 'paused';
  const verb = isPaused ? 'Resume' : 'Pause';
  if (!useIsFleetAdmin()) return null;
  return (
    <ActionButton
      look={compact ? 'quiet' : 'plain'}
      icon={isPaused ? Play : Pause}
      aria-label={`${verb} ${name}`}
      action={() => (isPaused ? client.resume(name) : client.pause(name))}
    >
      {compact ? undefined : verb}
    </ActionButton>
  );
}
