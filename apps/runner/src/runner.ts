import type { Handler } from '#sdk/executor';
import { AttemptError } from '#sdk/failure';
import { AgentLifecycle } from '#sdk/lifecycle';
import { handlerFor } from '#sdk/peers/handlers';
import { type AgentModule, definitionOf } from './agent-module.js';
import { print } from './guards.js';
import type { RunningAttempt } from './running-attempt.js';

/**
 * This process in the role of a runner: it runs one attempt, and the worker then kills it. The process is fresh, so the
 * agent's `start` is called before the attempt, and its `stop` after.
 */
export function runOnce(module: AgentModule, attempt: RunningAttempt): Promise<void> {
  const { task, traceparent } = attempt.assignment;
  const definition = definitionOf(module, task.agent);
  const lifecycle = new AgentLifecycle(definition);
  const handler: Handler = {
    ...handlerFor(definition, attempt.assignment),
    async prepare(token) {
      const problem = definition.start && (await lifecycle.start(await module.client(token)));
      if (problem) throw new AttemptError('agent_error', problem, true);
    },
  };
  const beforeEnd = async () => {
    const problem = await lifecycle.stop();
    if (problem) print('warn', problem);
  };
  return module.withinTrace(traceparent, () => attempt.run(module, handler, { beforeEnd }));
}
