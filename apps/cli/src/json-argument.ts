import { text } from 'node:stream/consumers';
import { SetupError } from '#protocol';
import { messageOf } from '#util/text';

/** "-" reads it from stdin. `what` begins the message, such as "The input". */
export async function readJsonArgument(argument: string, what: string): Promise<unknown> {
  const source = argument === '-' ? await text(process.stdin) : argument;
  try {
    return JSON.parse(source);
  } catch (error) {
    throw new SetupError(`${what} is not valid JSON: ${messageOf(error)}. Quote it like '{"name": "Ada"}'.`);
  }
}
