import type { Consultation, Delivered, Opinion, TaskInfo } from '#protocol';
import { matches } from '#protocol/channel-names';
import type { Context } from '../context.js';
import type { AgentDefinition } from '../definition.js';
import type { Handler } from '../executor.js';
import { AttemptError, describeThrown } from '../failure.js';

/** A worker with a newer version of the agent may lack what the task was made for. */
const missingHandler = (what: string) =>
  new AttemptError('agent_error', `This version of the agent has no ${what}.`, false);

function handleMessage({ on = {} }: AgentDefinition, message: Delivered, ctx: Context): unknown {
  const [, handle] = Object.entries(on).find(([pattern]) => matches(pattern, message.channel)) ?? [];
  if (!handle) throw missingHandler(`handler for ${message.channel}`);
  return handle(message, ctx);
}

/** An error in one bid or choice does not affect the others in the batch. */
async function opinionFrom(
  hook: () => unknown,
  isValid: (given: unknown) => boolean,
  ctx: Context,
): Promise<Opinion> {
  try {
    const given = (await hook()) ?? null;
    return given === null || isValid(given) ? (given as Opinion) : { fault: 'invalid' };
  } catch (thrown) {
    ctx.log(describeThrown(thrown).message);
    return { fault: 'threw' };
  }
}

async function lead(definition: AgentDefinition, requests: Consultation, ctx: Context): Promise<Opinion[]> {
  const opinions: Opinion[] = [];
  for (const { task, members = [] } of requests) {
    const isMember = (name: unknown) => members.some((member) => member.name === name);
    opinions.push(await opinionFrom(() => definition.lead?.(task, members), isMember, ctx));
  }
  return opinions;
}

function bid(definition: AgentDefinition, requests: Consultation, ctx: Context): Promise<Opinion[]> {
  return Promise.all(
    requests.map(({ task }) => opinionFrom(() => definition.bid?.(task), Number.isFinite, ctx)),
  );
}

/** Picks the handler that a task is for. Only `run` uses the agent's schemas. */
export function handlerFor(definition: AgentDefinition, { handler }: Pick<TaskInfo, 'handler'>): Handler {
  switch (handler) {
    case 'on':
      return { run: (message, ctx) => handleMessage(definition, message as Delivered, ctx) };
    case 'bid':
      return { run: (requests, ctx) => bid(definition, requests as Consultation, ctx) };
    case 'lead':
      return { run: (requests, ctx) => lead(definition, requests as Consultation, ctx) };
    case 'run':
      return {
        input: definition.input,
        output: definition.output,
        run(input, ctx) {
          if (!definition.run) throw missingHandler('run()');
          return definition.run(input, ctx);
        },
      };
  }
}
