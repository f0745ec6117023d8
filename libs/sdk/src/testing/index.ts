import { type Client, createClient } from '#client';
import type { AgentDefinition } from '../definition.js';
import { provideValueCodec } from '../journal/step-codec.js';
import { ValueCodec } from '../values/value-codec.js';
import { type TaskOptions, TrialRun } from './trial.js';
import type { TaskTrial, Trial } from './trial-result.js';

export type { Reply, ScriptedReply } from './scripted-model.js';
export type { TaskTrial, Trial };

export interface TrialOptions extends TaskOptions {
  /** What `start` is given. */
  client?: Client;
}

/**
 * Runs one task on the real executor, in this process and with no supervisor or sandbox: `start`, the attempts,
 * any undo, then `stop`. The task parks and replays as it really would, but no time passes. A task that fails is a result; a
 * wrong definition, a hook that throws, a script that is missing or unused, or a replay that diverges, is thrown.
 */
export async function tryAgent<Input, Output>(
  definition: AgentDefinition<Input, Output>,
  options: TrialOptions = {},
): Promise<Trial<Output>> {
  provideValueCodec(ValueCodec);
  return new TrialRun(definition, options).run(options.client ?? createClient({ retryFor: 0 }));
}
