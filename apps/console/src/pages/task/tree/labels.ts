import {
  BellRing,
  Box,
  CircleDollarSign,
  Flag,
  GitBranch,
  GitFork,
  Hand,
  type LucideIcon,
  MessagesSquare,
  Moon,
  Send,
  Sparkles,
  Split,
  Undo2,
  Wrench,
} from 'lucide-react';
import type { StepKind, TimelineStep, TimelineTask } from '#protocol';
import { asToolUse } from '#protocol/model-calls';
import { formatCompact, STATE_LOOKS, type Tone } from '../../../ui/index.js';
import { titleOf } from '../../tasks/task-actions.js';
import type { Span } from './spans.js';

export interface Label {
  icon: LucideIcon;
  tone: Tone;
  name: string;
  note: string;
}

const KIND_ICONS: Record<StepKind, LucideIcon> = {
  step: Box,
  sleep: Moon,
  signal: BellRing,
  approval: Hand,
  budget: CircleDollarSign,
  call: Send,
  map: Split,
  detach: Send,
  ask: MessagesSquare,
  patch: GitBranch,
  mark: Flag,
  undo: Undo2,
  graph: GitFork,
  model: Sparkles,
};

export const STEP_TONES: Record<TimelineStep['state'], Tone> = {
  waiting: 'warning',
  succeeded: 'success',
  failed: 'danger',
  partial: 'danger',
  timed_out: 'warning',
  abandoned: 'neutral',
};

export function labelOfStep({ name, kind, state, call, attempt }: TimelineStep): Label {
  const tone = state === 'succeeded' ? 'neutral' : STEP_TONES[state];
  const kept = attempt === 0 && state !== 'waiting' ? 'kept by the fork' : undefined;
  if (call) {
    const tokens = `${formatCompact(call.inputTokens + call.outputTokens)} tokens`;
    return { icon: Sparkles, tone: 'accent', name, note: kept ?? tokens };
  }
  const tool = asToolUse(name)?.tool;
  if (tool) return { icon: Wrench, tone, name: tool, note: kept ?? (kind === 'approval' ? kind : 'tool') };
  return { icon: KIND_ICONS[kind], tone, name, note: kept ?? (kind === 'step' ? '' : kind) };
}

export function labelOfTask({ agent, node, state }: TimelineTask): Label {
  return { ...STATE_LOOKS[state], name: node ?? titleOf({ agent }), note: node === undefined ? '' : agent };
}

export function labelOf({ task, step, parent }: Span): Label {
  if (step) return labelOfStep(step);
  const label = labelOfTask(task);
  if (!parent || task.node !== undefined) return label;
  if (parent.step) return { ...label, note: `#${(task.index ?? 0) + 1}` };
  return { ...label, note: asToolUse(task.step ?? '') ? 'tool' : (task.step ?? '') };
}
