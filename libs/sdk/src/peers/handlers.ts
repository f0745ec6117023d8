import type { AllocationRequests, Delivered, AllocationReply, Assignment } from '#protocol';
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
async function allocationReplyFrom(
  hook: () => unknown,
  isValid: (given: unknown) => boolean,
  ctx: Context,
): Promise<AllocationReply> {
  try {
    const given = (await hook()) ?? null;
    return given === null || isValid(given) ? (given as AllocationReply) : { fault: 'invalid' };
  } catch (thrown) {
    ctx.log(describeThrown(thrown).message);
    return { fault: 'threw' };
  }
}

async function lead(
  definition: AgentDefinition,
  requests: AllocationRequests,
  ctx: Context,
): Promise<AllocationReply[]> {
  const opinions: AllocationReply[] = [];
  for (const { task, members = [] } of requests) {
    const isMember = (name: unknown) => members.some((member) => member.name === name);
    opinions.push(await allocationReplyFrom(() => definition.lead?.(task, members), isMember, ctx));
  }
  return opinions;
}

function bid(
  definition: AgentDefinition,
  requests: AllocationRequests,
  ctx: Context,
): Promise<AllocationReply[]> {
  return Promise.all(
    requests.map(({ task }) => allocationReplyFrom(() => definition.bid?.(task), Number.isFinite, ctx)),
  );
}

/** Picks the handler that a task is for, or that the task it undoes was for. Only `run` uses the agent's schemas. */
export function handlerFor(definition: AgentDefinition, assignment: Assignment): Handler {
  switch ((assignment.origin ?? assignment).task.handler) {
    case 'on':
      return {
        errors: definition.errors,
        run: (message, ctx) => handleMessage(definition, message as Delivered, ctx),
      };
    case 'bid':
      return { run: (requests, ctx) => bid(definition, requests as AllocationRequests, ctx) };
    case 'lead':
      return { run: (requests, ctx) => lead(definition, requests as AllocationRequests, ctx) };
    case 'run':
    case 'undo':
      return {
        input: definition.input,
        output: definition.output,
        errors: definition.errors,
        run(input, ctx) {
          if (!definition.run) throw missingHandler('run()');
          return definition.run(input, ctx);
        },
      };
  }
}
