// The process that agent code runs in, as a host or as a runner. It does what its worker tells it.
import type { Assignment, LoadOrder, ToChild } from '#protocol';
import { describe } from '#sdk/describe';
import { describeThrown, failureFrom } from '#sdk/failure';
import { type AgentModule, loadAgentModule } from './agent-module.js';
import { listen, tell } from './channel.js';
import { blameFaults, captureConsole } from './guards.js';
import { Host } from './host.js';
import { runOnce } from './runner.js';
import { RunningAttempt } from './running-attempt.js';

const attempts = new Map<string, RunningAttempt>();
let loaded: AgentModule | undefined;
let host: Host | undefined;

async function load(order: LoadOrder): Promise<void> {
  try {
    loaded = await loadAgentModule(order);
    tell({ type: 'loaded', descriptions: order.describe ? loaded.definitions.map(describe) : [] });
  } catch (thrown) {
    tell({ type: 'unloadable', ...describeThrown(thrown) });
  }
}

function start(module: AgentModule, agents: { name: string; healthEvery: number }[]): void {
  host = new Host(module);
  for (const { name, healthEvery } of agents) {
    host
      .live(name, healthEvery, agents.length > 1)
      .catch((thrown: unknown) => tell({ type: 'broken', why: describeThrown(thrown).message }));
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

function obey(message: ToChild): void {
  if (message.type === 'load') void load(message);
  else if (message.type === 'stop') void stop();
  else if (message.type === 'step') attempts.get(message.key)?.inbox.put(message.step);
  else if (message.type === 'abort') attempts.get(message.key)?.abort(message.why);
  else if (message.type === 'start' && loaded) start(loaded, message.agents);
  else if (message.type === 'run' && loaded) void run(loaded, message.assignment);
}

captureConsole();
blameFaults();
listen(obey, () => process.exit(1));
// A service manager may signal every process at once. The worker is draining then, and stops this one in its turn.
process.on('SIGTERM', () => undefined);
