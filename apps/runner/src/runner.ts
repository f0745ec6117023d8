import type { Handler } from '#sdk/executor';
import { AttemptError } from '#sdk/failure';
import { Life } from '#sdk/life';
import { type AgentModule, definitionOf } from './agent-module.js';
import { print } from './guards.js';
import type { RunningAttempt } from './running-attempt.js';

/** A fresh process has not started the agent, so its one attempt lies between a `start` and a `stop`. */
function withLife(module: AgentModule, agent: string): Handler {
  const definition = definitionOf(module, agent);
  if (!definition.start && !definition.stop) return definition;
  return {
    input: definition.input,
    output: definition.output,
    async run(input, ctx) {
      const life = new Life(definition);
      try {
        const problem = await life.start(await module.client(ctx.token));
        if (problem) throw new AttemptError('agent_error', problem, true);
        return await definition.run(input, ctx);
      } finally {
        const problem = await life.stop();
        if (problem) print('warn', problem);
      }
    },
  };
}

/** This process as a runner: it does one attempt, and the worker then kills it. */
export function runOnce(module: AgentModule, attempt: RunningAttempt): Promise<void> {
  const { task, traceparent } = attempt.assignment;
  return module.withinTrace(traceparent, () => attempt.run(withLife(module, task.agent)));
}
