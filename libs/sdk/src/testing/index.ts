import { SuperJSON } from 'superjson';
import { type Client, createClient } from '#client';
import type { AgentDefinition } from '../definition.js';
import { AgentLifecycle } from '../lifecycle.js';
import { provideSuperJson } from '../values/superjson.js';
import { type TaskOptions, type Trial, TrialRun } from './trial.js';

export type { Reply, ScriptedReply } from './scripted-model.js';
export type { Trial };

export interface TrialOptions extends TaskOptions {
  /** What `start` is given. */
  client?: Client;
}

function throwIf(problem: string | null): void {
  if (problem) throw new Error(problem);
}

/**
 * Runs one task on the real executor, in this process and with no supervisor or sandbox: `start`, the attempts,
 * then `stop`. The task parks and replays as it really would, but no time passes. A task that fails is a result; a
 * wrong definition, a hook that throws, or a script that is missing or unused, is thrown.
 */
export async function tryAgent<Input, Output>(
  definition: AgentDefinition<Input, Output>,
  options: TrialOptions = {},
): Promise<Trial<Output>> {
  provideSuperJson(SuperJSON);
  const run = new TrialRun(definition, options);
  const lifecycle = new AgentLifecycle(definition);
  try {
    throwIf(await lifecycle.start(options.client ?? createClient({ retryFor: 0 })));
    const trial = await run.untilFinal<Output>();
    throwIf(await lifecycle.stop());
    return trial;
  } finally {
    await lifecycle.stop();
  }
}
