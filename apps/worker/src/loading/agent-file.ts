import { type Container, describeIssues, type Description, type Issue, type Manifest } from '#protocol';
import { checkManifest } from '#sdk/manifest';
import type { LoadedAgent } from '#sdk/worker/index';
import { leavesFolder } from '../sandbox/named-files.js';
import type { FileProblem } from './problem.js';

export interface Declaration {
  manifest: Manifest;
  line: number;
  /** For an `image` agent, which a worker registers and does not run. */
  container?: Container;
}

/** A file's agents, ready to be offered. */
export interface Deployment {
  agents: LoadedAgent[];
  start(): void;
  stop(): Promise<void>;
}

/** An agent file that has been read. Call `deploy` exactly once, even if with no agents. */
export interface AgentFile {
  declarations: Declaration[];
  problems: FileProblem[];
  /** The files that it was built from. A change to one of them reloads it. */
  inputs: string[];
  deploy(manifests: Manifest[]): Deployment;
}

export const NOTHING_DEPLOYED: Deployment = {
  agents: [],
  start: () => undefined,
  stop: () => Promise.resolve(),
};

function sandboxIssues({ sandbox }: Manifest): Issue[] {
  const outside = sandbox.files?.find(leavesFolder);
  return outside
    ? [{ path: 'sandbox.files', message: `"${outside}" must lie within the folder of this file` }]
    : [];
}

/** Validates one definition, and adds it to the declarations or to the problems. `lineOf` finds a field in the file. */
export function declare(
  into: Pick<AgentFile, 'declarations' | 'problems'>,
  file: string,
  description: Description,
  lineOf: (field: string) => number,
  container?: Container,
): Manifest | undefined {
  const checked = checkManifest(description);
  const issues = 'issues' in checked ? checked.issues : sandboxIssues(checked.manifest);
  if ('manifest' in checked && issues.length === 0) {
    into.declarations.push({ manifest: checked.manifest, line: lineOf('name'), container });
    return checked.manifest;
  }
  const { name } = description.fields;
  const agent = typeof name === 'string' ? `The agent "${name}"` : 'An agent';
  const field = /^\w+/.exec(issues[0]?.path ?? '')?.[0] ?? 'name';
  into.problems.push({
    file,
    line: lineOf(field),
    message: `${agent} is not valid. ${describeIssues(issues)}`,
    agent: typeof name === 'string' ? name : undefined,
  });
  return undefined;
}
