import { text } from 'node:stream/consumers';
import { describeIssues, SetupError } from '#protocol';
import { findInexactNumber } from '#util/json-numbers';
import { messageOf } from '#util/text';
import { printable } from './terminal.js';

/** "-" reads it from stdin. `what` begins the message, such as "The input". */
export async function readJsonArgument(argument: string, what: string): Promise<unknown> {
  const source = argument === '-' ? await text(process.stdin) : argument;
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch (error) {
    throw new SetupError(`${what} is not valid JSON: ${messageOf(error)}. Quote it like '{"name": "Ada"}'.`);
  }
  const inexact = findInexactNumber(source);
  if (inexact) throw new SetupError(printable(`${what} is refused. ${describeIssues([inexact])}.`));
  return value;
}
