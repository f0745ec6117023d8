import { AsyncLocalStorage } from 'node:async_hooks';
import type { RunningSteps } from './running-steps.js';

export interface RecordedTry {
  name: string;
  /** Which try this is, for a step with `retry`. */
  tries?: number;
  /** No prompt holds a credential, so in a model's reply, which is paid for, its value can only be a coincidence. */
  isModelCall?: boolean;
  /** Filled with the names of the steps that run inside it. */
  innerNames?: Set<string>;
  /** Filled with the places of the model calls that are made inside it. */
  modelCalls?: Set<string>;
}

export interface RunningStep {
  name: string;
  key: () => string;
  isOver: boolean;
  /** The step that it runs inside. */
  outer?: RunningStep;
  /** Whether it, or a step inside it, has emitted text. */
  hasText?: boolean;
  /** Set once it has failed: which of that text is void. */
  voids?: 'all text' | 'model text';
  /** The last `FatalError` that its function made, for a framework's tool that catches what it throws. */
  fatal?: Error;
  /** Whether its function has called the gateway. */
  hasCalledModel?: boolean;
  /** How often each name has been used for a step inside it. */
  inner?: Map<string, number>;
  /** The try that will be recorded: its own, or that of the outermost step around it. */
  recorded: RecordedTry;
}

/** Whose code is running: an attempt's handler, or the function of one of its steps. */
export interface Scope {
  /** Its attempt's. */
  running: RunningSteps;
  step?: RunningStep;
  /** Takes a test of whether some work that the handler has started is still going on. */
  io?: { add(isActive: () => boolean): void };
  onRace?: (entrants: unknown, race: Promise<unknown>) => void;
}

export const scopes = new AsyncLocalStorage<Scope>();
