import type { Handler } from '#sdk/executor';
import { AttemptError } from '#sdk/failure';
import { Life } from '#sdk/life';
import { handlerFor } from '#sdk/peers/handlers';
import { type AgentModule, definitionOf } from './agent-module.js';
import { print } from './guards.js';
import type { RunningAttempt } from './running-attempt.js';

/**
 * This process as a runner: it does one attempt, and the worker then kills it. A fresh process has not started the
 * agent, so the attempt lies between a `start` and a `stop`.
 */
export function runOnce(module: AgentModule, attempt: RunningAttempt): Promise<void> {
  const { task, traceparent } = attempt.assignment;
  const definition = definitionOf(module, task.agent);
  const life = new Life(definition);
  const own = handlerFor(definition, task);
  const handler: Handler = {
    ...own,
    async run(input, ctx) {
      const problem = definition.start && (await life.start(await module.client(ctx.token)));
      if (problem) throw new AttemptError('agent_error', problem, true);
      return own.run(input, ctx);
    },
  };
  const beforeEnd = async () => {
    const problem = await life.stop();
    if (problem) print('warn', problem);
  };
  return module.withinTrace(traceparent, () => attempt.run(module, handler, { beforeEnd }));
}
