import type { Outcome, TaskInfo } from '#protocol';
import { failure } from '#protocol/failure';
import { encodeJson } from './encode.js';
import { AttemptError } from './failure.js';

const NOT_RETURNED =
  'The handler called ctx.continueWith, and went on without returning it. Write `return ctx.continueWith(input)`, with no wait after it, not even in `finally`.';

const misuse = (message: string) => new AttemptError('invalid_output', message, false);

function objectionTo({ parentId, handler }: TaskInfo): string | undefined {
  if (parentId)
    return 'Only a root may call ctx.continueWith, and this task is a child, whose parent waits for its output. Start it with ctx.detach.';
  return handler === 'run'
    ? undefined
    : `Only \`run\` may call ctx.continueWith, and this is \`${handler}\`.`;
}

/** One run's call of `ctx.continueWith`. It takes effect when the handler returns it, and fails the task otherwise. */
export class Continuation {
  private asked?: { input: string };
  private wasReturned = false;

  constructor(private readonly task: TaskInfo) {}

  /** The promise is typed as giving nothing, so that returning it adds nothing to the type of the agent's output. */
  request(input: unknown = {}, insideStep?: string): Promise<never> {
    const objection = objectionTo(this.task);
    if (objection) throw misuse(objection);
    if (insideStep !== undefined)
      throw misuse(`ctx.continueWith is inside the step "${insideStep}". Return it from the handler.`);
    if (this.asked) throw misuse(NOT_RETURNED);
    this.asked = { input: encodeJson(input, 'The input of ctx.continueWith') };
    return Promise.resolve(this.asked as never);
  }

  /** The successor's input as JSON text, if the handler has asked for one. */
  inputIn(returned: unknown): string | undefined {
    if (this.asked && returned !== this.asked) throw misuse(NOT_RETURNED);
    this.wasReturned = true;
    return this.asked?.input;
  }

  /** A handler that parks with the call in hand, as in an endless loop, might never return it. */
  check(outcome: Outcome): Outcome {
    const isDropped = outcome.kind === 'parked' && this.asked && !this.wasReturned;
    return isDropped ? failure('invalid_output', NOT_RETURNED, false) : outcome;
  }
}
