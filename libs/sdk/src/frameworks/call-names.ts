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
}

/** Recorded before a call runs, so that a replay knows of one that was cut off, and whose it was. */
export interface CallMark extends Pick<ToolCall, 'id' | 'toolset'> {
  /** The step whose idempotency key it has. */
  keyOf: string;
}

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
  /** By toolset and group, the key of the last call if that failed. */
  private readonly failed = new Map<string, string>();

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
    if (this.steps.current) return { name: base, mark: { id, toolset, keyOf: base } };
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
    const name = numbered(base, ++group.count);
    // A call that failed may have had its effect, so the model's repeat of it is the same work.
    const keyOf = this.failed.get(`${toolset} ${base}`) ?? name;
    this.failed.delete(`${toolset} ${base}`);
    return { name, mark: { id, toolset, keyOf } };
  }

  /** For a call that did not run, too, if it repeats one that failed. */
  noteEnd(call: ToolCall, { keyOf }: CallMark, mayBeRepeated: boolean): void {
    const key = `${call.toolset} ${baseNameOf(call)}`;
    if (mayBeRepeated) this.failed.set(key, keyOf);
    else this.failed.delete(key);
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
