import type { Answer } from '#protocol';
import type { Context } from '../context.js';
import type { Duration } from '../duration.js';
import { FatalError } from '../failure.js';

export interface Motion {
  channel: string;
  /** Voters get `{question, options}`, and answer with an option or with `{choice, reason}`. */
  question: unknown;
  /** "yes" and "no" by default. */
  options?: string[];
  /** `majority` (the default) and `weighted` need more than half of what was cast. */
  rule?: 'majority' | 'weighted' | 'unanimous';
  /** By agent, for `weighted`. One that is not named weighs 1. */
  weights?: Record<string, number>;
  /** How many must vote; 1 by default. */
  quorum?: number;
  timeout?: Duration;
}

export interface Ballot {
  from: string;
  choice: string;
  reason?: string;
}

export interface VoteResult {
  outcome: 'decided' | 'split' | 'no_quorum';
  /** Null unless it is decided. */
  decision: string | null;
  tally: Record<string, number>;
  ballots: Ballot[];
  /** The ballots against the option that leads, with their reasons. */
  dissent: Ballot[];
  /** The agents whose answer was none of the options. They do not count. */
  spoilt: string[];
}

const YES_OR_NO = ['yes', 'no'];

function ballotOf({ from, data }: Answer, options: string[]): Ballot | undefined {
  const { choice, reason } = (typeof data === 'object' ? data : { choice: data }) as Record<string, unknown>;
  const word = typeof choice === 'boolean' ? YES_OR_NO[choice ? 0 : 1] : choice;
  if (typeof word !== 'string' || !options.includes(word)) return undefined;
  return typeof reason === 'string' ? { from, choice: word, reason } : { from, choice: word };
}

export function count(answers: Answer[], motion: Omit<Motion, 'channel' | 'question'>): VoteResult {
  const { options = YES_OR_NO, rule = 'majority', weights = {}, quorum = 1 } = motion;
  const ballots = answers.flatMap((answer) => ballotOf(answer, options) ?? []);
  const spoilt = answers.filter((answer) => !ballotOf(answer, options)).map(({ from }) => from);
  const weightBy = new Map(rule === 'weighted' ? Object.entries(weights) : []);
  const weigh = (cast: Ballot[]) => cast.reduce((sum, { from }) => sum + (weightBy.get(from) ?? 1), 0);

  const totals = options.map(
    (option) => [option, weigh(ballots.filter(({ choice }) => choice === option))] as const,
  );
  const [leading, weight] = totals.reduce((best, next) => (next[1] > best[1] ? next : best));
  const dissent = ballots.filter(({ choice }) => choice !== leading);
  const isCarried = rule === 'unanimous' ? dissent.length === 0 : weight > weigh(ballots) / 2;
  const counted = { tally: Object.fromEntries(totals), ballots, dissent, spoilt };

  if (ballots.length < quorum) return { outcome: 'no_quorum', decision: null, ...counted };
  return isCarried
    ? { outcome: 'decided', decision: leading, ...counted }
    : { outcome: 'split', decision: null, ...counted };
}

function problemWith({
  options = YES_OR_NO,
  rule = 'majority',
  weights = {},
  quorum = 1,
}: Motion): string | undefined {
  if (new Set(options).size < 2) return 'it needs two options or more';
  if (!['majority', 'weighted', 'unanimous'].includes(rule))
    return 'its rule must be majority, weighted or unanimous';
  if (!Number.isInteger(quorum) || quorum < 1) return 'its quorum must be a number of voters, from 1';
  const values = Object.values(weights);
  if (values.length > 0 && rule !== 'weighted') return 'weights need rule: "weighted"';
  return values.every((weight) => Number.isFinite(weight) && weight >= 0)
    ? undefined
    : 'a weight must be a number from 0';
}

/** Puts a question to a channel's subscribers, and counts their answers. It is one step. */
export async function vote(ctx: Pick<Context, 'ask'>, name: string, motion: Motion): Promise<VoteResult> {
  const problem = problemWith(motion);
  if (problem) throw new FatalError(`The vote "${name}" cannot be held: ${problem}.`);
  const { channel, question, options = YES_OR_NO, timeout } = motion;
  return count(await ctx.ask(name, channel, { question, options }, { timeout }), motion);
}
