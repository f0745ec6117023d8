// Which step a call of a framework's tool is, in the first run and in every replay.
import { createHash } from 'node:crypto';
import stringify from 'safe-stable-stringify';
import { partName } from '#protocol/replay/step-call';
import type { Steps } from '../journal/steps.js';

const DIGEST_CHARS = 12;

export interface ToolCall {
  tool: string;
  /** As JSON. */
  input: unknown;
  /** The model's id for the call. */
  id: string | undefined;
  /** Which use of `durableTools` its tool came from. Two conversations may make equal calls that mean different things. */
  toolset: number;
  /** The same object for all calls of one conversation. */
  conversation: unknown;
}

/** Recorded before a call runs, so that a replay knows of one that was cut off, and whose it was. */
export type CallMark = Pick<ToolCall, 'id' | 'toolset'>;

export const markStepOf = (name: string) => partName(name, 'begun');

const byRun = new WeakMap<Steps, CallNames>();

/**
 * A call is named by its input and not by its id. If a prompt has changed, the model is asked anew and gives new ids, and
 * the same refund must still not run twice. Equal calls are numbered.
 */
export class CallNames {
  private toolsets = 0;
  /** For each group of equal calls: the recorded ones that no call has taken yet, and the highest number in use. */
  private readonly groups = new Map<string, { untaken: (CallMark & { name: string })[]; count: number }>();
  /** By conversation, and then by tool and input: the steps whose keys belong to calls that failed. */
  private readonly failed = new Map<unknown, Map<string, string[]>>();

  private constructor(private readonly steps: Steps) {}

  static of(steps: Steps): CallNames {
    const names = byRun.get(steps) ?? new CallNames(steps);
    byRun.set(steps, names);
    return names;
  }

  addToolset(): number {
    // A replay skips what is inside a step.
    return this.steps.current ? 0 : ++this.toolsets;
  }

  /** Undefined if the record does not tell which of several equal calls this is. */
  take(call: ToolCall): { name: string; mark: CallMark } | undefined {
    const { id, toolset } = call;
    const base = baseNameOf(call);
    const group = this.groupOf(base);
    const { untaken } = group;
    const own = untaken.filter((mark) => mark.toolset === toolset);
    const hasId = (mark: CallMark) => mark.id === id;
    const recorded = own.find(hasId) ?? untaken.find(hasId) ?? own[0];
    if (recorded) {
      if (own.length > 0 && !own.includes(recorded)) return undefined;
      const [{ name, ...mark }] = untaken.splice(untaken.indexOf(recorded), 1) as [typeof recorded];
      return { name, mark };
    }
    return { name: numbered(base, ++group.count), mark: { id, toolset } };
  }

  /** A call that failed may have had its effect, so the model's repeat of it takes its keys from this list. */
  failedLike(call: ToolCall): string[] {
    const byName = this.failed.get(call.conversation) ?? new Map<string, string[]>();
    const base = baseNameOf(call);
    const names = byName.get(base) ?? [];
    this.failed.set(call.conversation, byName.set(base, names));
    return names;
  }

  private groupOf(base: string) {
    const known = this.groups.get(base);
    if (known) return known;
    const untaken = [];
    for (;;) {
      const name = numbered(base, untaken.length + 1);
      const mark = this.steps.peek(markStepOf(name)) as CallMark | undefined;
      if (!mark) break;
      untaken.push({ ...mark, name });
    }
    const group = { untaken, count: untaken.length };
    this.groups.set(base, group);
    return group;
  }
}

const numbered = (base: string, count: number) => (count === 1 ? base : `${base} ${count}`);

export function baseNameOf({ tool, input }: ToolCall): string {
  const digest = createHash('sha256').update(stringify(input) ?? '');
  return `${tool} ${digest.digest('hex').slice(0, DIGEST_CHARS)}`;
}
