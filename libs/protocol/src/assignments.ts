// What the supervisor gives a worker for one attempt.
import type { HandlerName, Mode, StepKind, StepOutcome } from './states.js';
import type { MapResult } from './steps.js';

/** What a handler is told about its task. */
export interface TaskInfo {
  id: string;
  attempt: number;
  agent: string;
  mode: Mode;
  handler: HandlerName;
  tenant: string;
  labels: Record<string, string>;
  rootId: string;
  parentId: string | null;
  traceId: string;
  thread?: string;
  /** Whom it is about. */
  subject?: string;
}

/**
 * How a step is replayed, if not strictly in its position.
 * - `kept`, by a fork: it takes a new position when it is asked for, and need not be asked for.
 * - `owed`: it followed a failure that was then retried. It takes a new position too, and must be asked for.
 * - `displaced`: it followed a step that was skipped. As `owed`, but such steps keep their order among themselves.
 * - `skipped`, by a person: it need not be asked for.
 * - `unchecked`: release 0.1.0 replayed it, and may have passed over it.
 */
export const REPLAY_RULES = ['kept', 'owed', 'displaced', 'skipped', 'unchecked'] as const;
export type ReplayRule = (typeof REPLAY_RULES)[number];

/** A step as the supervisor has it. */
export interface StepRecord {
  name: string;
  kind: StepKind;
  /** Rises in the order in which the task's steps ended. Null while it is open. */
  position: number | null;
  outcome?: StepOutcome;
  /** The position of the last result that the handler had been given when it asked for this step. */
  askedAfter?: number;
  rule?: ReplayRule;
  /** How long its attempt had run when it began. */
  beganAfterMs?: number;
  /** JSON text. */
  result?: string;
  /** A map whose results are too large for `result`. The executor reads them into `mapResults`. */
  isPaged?: true;
  mapResults?: MapResult[];
}

/** The output, as JSON text, of a node that a task comes after. */
export interface NodeInput {
  name: string;
  output: string;
}

/** What a task's earlier attempts have left, besides its steps. */
export interface TaskPast {
  /** How this attempt's code compares with theirs. */
  code: 'same' | 'changed' | 'unknown';
  /** The last of them did not park, so it may have begun steps that are not recorded. */
  wasInterrupted: boolean;
  /** Release 0.1.0 began the task, so its idempotency keys are its id and the step's name. */
  hasPlainKeys: boolean;
  /** Steps that did not succeed, and were taken out of the record to run again. */
  retried: string[];
  /** How many new steps may start ahead of the record, in place of those that a person has skipped. */
  substitutes?: number;
  /** The steps that have something to undo, in the order in which they began. */
  undoable: { name: string; hasChildren: boolean }[];
  /** How often each step has been undone. */
  undone: [name: string, count: number][];
}

/** All that is needed to replay a task. */
export interface TaskRecord {
  task: TaskInfo;
  input: string;
  inputs?: NodeInput[];
  /** Those that have ended come first, in order. */
  steps?: StepRecord[];
  /** The last position that earlier attempts reached. */
  stepsSeen?: number;
  /** What its idempotency keys are derived from, if not its id. */
  keySeed?: string;
  /** Unset for a task that has none. */
  past?: TaskPast;
}

export interface Assignment extends TaskRecord {
  /** The task that this one undoes. */
  origin?: TaskRecord;
  timeoutMs: number;
  token: string;
  traceparent: string;
}

const UNKNOWN_CODE = 'unknown on ';

/** Stands for the hash of an agent's code where there is none. One process runs the same code for all its life. */
export const unknownCode = (workerId: string) => UNKNOWN_CODE + workerId;

/** Compares an attempt's code with that of earlier ones. Release 0.1.0 recorded none. */
export function compareCode(own: string | null, earlier: (string | null)[]): TaskPast['code'] {
  const isHash = (code: string | null) => code !== null && !code.startsWith(UNKNOWN_CODE);
  const others = earlier.filter((code) => code !== own);
  if (others.length === 0) return 'same';
  return isHash(own) && others.some(isHash) ? 'changed' : 'unknown';
}
