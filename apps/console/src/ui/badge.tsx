import './badge.css';
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  LoaderCircle,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { TaskState } from '#protocol/states';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger' | 'info';

export function Badge({
  tone = 'neutral',
  dot,
  children,
}: {
  tone?: Tone;
  dot?: boolean;
  children: ReactNode;
}) {
  return (
    <span className="badge" data-tone={tone} data-dot={dot}>
      {children}
    </span>
  );
}

/** Each has a shape as well as a colour. */
export const STATE_LOOKS: Record<TaskState, { tone: Tone; icon: LucideIcon }> = {
  queued: { tone: 'neutral', icon: CircleDashed },
  running: { tone: 'info', icon: LoaderCircle },
  waiting: { tone: 'warning', icon: CirclePause },
  succeeded: { tone: 'success', icon: CircleCheck },
  failed: { tone: 'danger', icon: CircleX },
  cancelled: { tone: 'neutral', icon: Ban },
};

export function StateBadge({ state }: { state: TaskState }) {
  const { tone, icon: Icon } = STATE_LOOKS[state];
  return (
    <Badge tone={tone}>
      <Icon className={state === 'running' ? 'spin' : undefined} /> {state}
    </Badge>
  );
}

/** How much of something is used. The figures belong beside it, as text. */
export function Meter({ value, max, tone = 'accent' }: { value: number; max: number; tone?: Tone }) {
  const share = max > 0 ? Math.min(value / max, 1) : 0;
  return (
    <span className="meter" data-tone={tone} aria-hidden>
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}
