// The process that agent code runs in, as a host or as a runner. Its worker controls it over a pipe.
import type { Assignment, LoadRequest, ToChild } from '#protocol';
import { describe } from '#sdk/describe';
import { describeThrown, failureFrom } from '#sdk/failure';
import { noteRefusedAddons, withRefusedAddon } from './addons.js';
import { type AgentModule, loadAgentModule } from './agent-module.js';
import { listen, send } from './channel.js';
import { confirmCredential } from './credential-notices.js';
import { routeModelCalls } from './gateway-fetch.js';
import { attributeCrashes, captureConsole } from './guards.js';
import { Host } from './host.js';
import { runOnce } from './runner.js';
import { RunningAttempt } from './running-attempt.js';

const attempts = new Map<string, RunningAttempt>();
let loaded: AgentModule | undefined;
let host: Host | undefined;

async function load(request: LoadRequest): Promise<void> {
  try {
    routeModelCalls(request.url);
    loaded = await loadAgentModule(request);
    send({ type: 'loaded', descriptions: request.describe ? loaded.definitions.map(describe) : [] });
  } catch (thrown) {
    const { message, stack } = describeThrown(thrown);
    send({ type: 'unloadable', message: withRefusedAddon(message), stack });
  }
}

function start(module: AgentModule, agents: { name: string; healthEvery: number }[]): void {
  host = new Host(module);
  for (const { name, healthEvery } of agents) {
    host
      .supervise(name, healthEvery, agents.length > 1)
      .catch((thrown: unknown) => send({ type: 'broken', why: describeThrown(thrown).message }));
  }
}

async function run(module: AgentModule, assignment: Assignment): Promise<void> {
  const attempt = new RunningAttempt(assignment);
  attempts.set(attempt.key, attempt);
  try {
    await (host ? host.run(attempt) : runOnce(module, attempt));
  } catch (thrown) {
    attempt.end(failureFrom(thrown));
  }
  attempts.delete(attempt.key);
}

async function stop(): Promise<void> {
  await host?.stop();
  process.exit(0);
}

function handleMessage(message: ToChild): void {
  if (message.type === 'load') void load(message);
  else if (message.type === 'stop') void stop();
  else if (message.type === 'step') attempts.get(message.key)?.inbox.put(message.step);
  else if (message.type === 'abort') attempts.get(message.key)?.abort(message.why);
  else if (message.type === 'credential noted') confirmCredential();
  else if (message.type === 'start' && loaded) start(loaded, message.agents);
  else if (message.type === 'run' && loaded) void run(loaded, message.assignment);
}

captureConsole();
attributeCrashes();
noteRefusedAddons();
listen(handleMessage, () => process.exit(1));
// A service manager may signal every process at once. The worker then drains, and stops this process itself.
process.on('SIGTERM', () => undefined);
