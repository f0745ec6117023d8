import { SetupError } from '#protocol';
import { WorkerCore } from '#sdk/worker/index';
import { readTrust, type Settings } from '#settings';
import type { AgentFile, Deployment } from './loading/agent-file.js';
import { readBuiltins } from './loading/hosted-agents.js';
import { type FileProblem, locationOf } from './loading/problem.js';
import { readAgentFile } from './loading/read-folder.js';
import { Workspace } from './processes/workspace.js';
import { Sandbox } from './sandbox/sandbox.js';
import { shareTrust } from './sandbox/trust.js';
import type { WorkerContext } from './worker-context.js';

export interface JobSetup {
  agent: string;
  version: number;
  /** Unset for a built-in agent. */
  file?: string;
  url: string;
  /** The attempt's token. */
  key: string;
  settings: Settings;
  stopRequested: Promise<unknown>;
}

/** With the time that an aborted attempt then has to stop, this fits within the pod's grace period. */
const DRAIN_MS = 2000;

const describe = (problems: FileProblem[]) =>
  problems.map((problem) => `\n${locationOf(problem)}: ${problem.message}`).join('');

async function read(context: WorkerContext, source: string | undefined): Promise<AgentFile> {
  if (!source) return readBuiltins(context);
  const result = await readAgentFile(context, source);
  if ('file' in result) return result.file;
  throw new SetupError(`The agent's file cannot be loaded in this image.${describe(result.problems)}`);
}

/** In a Job's pod: acts as a worker for the one attempt that its token is for. */
export async function runJob({
  agent,
  version,
  file: source,
  stopRequested,
  ...rest
}: JobSetup): Promise<void> {
  const trusts = readTrust(rest.url, rest.settings.caFile);
  const workspace = new Workspace();
  const core = new WorkerCore(rest);
  let deployment: Deployment | undefined;
  try {
    const context = {
      ...rest,
      workspace,
      sandbox: Sandbox.ofPod(),
      trust: trusts && shareTrust(trusts, workspace),
      reportStatus: core.reportStatus,
      isForOneAttempt: true,
    };
    const file = await read(context, source);
    const manifests = file.declarations.map(({ manifest }) => manifest);
    deployment = file.deploy(manifests.filter((each) => each.name === agent && each.version === version));
    if (deployment.agents.length === 0) {
      const remedy = 'Give each build a tag of its own, and register it again.';
      throw new SetupError(
        `This image has no version ${version} of "${agent}". ${remedy}${describe(file.problems)}`,
      );
    }
    core.setAgents(deployment.agents, []);
    await Promise.race([core.runOneAttempt(), stopRequested]);
  } finally {
    await core.drain(DRAIN_MS);
    await deployment?.stop();
    await workspace.close();
  }
}
