import type { z } from 'zod';
import { ApiError, type Client } from '#client';
import type { Issue } from '#protocol';
import type { Agent } from '#protocol/agents';
import type { TaskRequest } from '#protocol/tasks';
import { issuesOf } from '#validation/parse';
import { compileSchema, type SchemaCheck } from '#validation/schema-check';
import { isMapping, joinPath, jsonIssues } from './entries.js';

const FORMAT_EXAMPLES: Record<string, string> = {
  date: 'a date such as 2024-01-31',
  'date-time': 'a time such as 2024-01-31T09:00:00Z',
  email: 'an email address',
  uuid: 'a UUID',
};

/** What is wrong with the form of a request. */
export function requestIssues(schema: z.ZodType, request: unknown): Issue[] {
  const issues = jsonIssues(request);
  if (issues.length > 0) return issues;
  const { error } = schema.safeParse(request);
  return error ? issuesOf(error) : [];
}

/** The supervisor would follow the file, and so do what the command line said not to. */
export function tenantIssues(asked: string | undefined, named: string | undefined, at = ''): Issue[] {
  if (asked === undefined || named === undefined || asked === named) return [];
  return [{ path: joinPath(at, 'tenant'), message: `is "${named}", but --tenant is "${asked}"` }];
}

/** Zod spells a format out as a pattern, which for a date fills four lines. Maps its message to the format's. */
function formatMessages(schema: unknown): [string, string][] {
  if (Array.isArray(schema)) return schema.flatMap(formatMessages);
  if (!isMapping(schema)) return [];
  const { pattern, format } = schema;
  const example = typeof format === 'string' ? FORMAT_EXAMPLES[format] : undefined;
  if (typeof pattern === 'string' && example)
    return [[`must match pattern "${pattern}"`, `must be ${example}`]];
  return Object.values(schema).flatMap(formatMessages);
}

/** Checks inputs against their agents' schemas, so that the last batch is not refused after the first was stored. */
export class InputChecker {
  private readonly checks = new Map<string, SchemaCheck | ApiError>();

  constructor(private readonly client: Client) {}

  /** A task that is routed by `needs` has no agent yet, and is left to the supervisor. */
  async issuesOf({ agent, input = {} }: TaskRequest, at = ''): Promise<Issue[]> {
    if (agent === undefined) return [];
    const check = this.checks.get(agent) ?? (await this.load(agent));
    this.checks.set(agent, check);
    if (check instanceof ApiError) return [{ path: joinPath(at, 'agent'), message: check.message }];
    return check(input, joinPath(at, 'input'));
  }

  private async load(name: string): Promise<SchemaCheck | ApiError> {
    let agent: Agent;
    try {
      agent = await this.client.agent(name);
    } catch (error) {
      if (error instanceof ApiError && [400, 404, 422].includes(error.status)) return error;
      throw error;
    }
    const check = compileSchema(agent.input ?? undefined);
    const plainer = new Map(formatMessages(agent.input));
    return (value, root) =>
      check(value, root).map(({ path, message }) => ({ path, message: plainer.get(message) ?? message }));
  }
}
