import { Flows } from '../../support/flows.js';
import { ModelServer } from '../../support/model-server.mjs';
import { runningTask } from '../../support/models.js';
import { clientOf } from './clients.js';

/** By the kind of their provider. Each of these thinks, and wants something of that back. */
export const MODELS = {
  'openai-compatible': 'deepseek-reasoner',
  openai: 'gpt-5.2',
  azure: 'my-deployment',
  anthropic: 'claude-sonnet-4-5',
  google: 'gemini-3-pro',
  zai: 'glm-4.6v',
  ollama: 'qwen3-vl',
};
export const KINDS = Object.keys(MODELS);

/** The kind of provider that speaks each API. */
export const OWN_KINDS = { chat: 'openai-compatible', responses: 'openai', anthropic: 'anthropic' };

/** A supervisor with a model of each kind, and for each test a running task whose token is the key. */
export function startRig(servers = []) {
  const flows = new Flows();
  const rig = {
    flows,
    tasks: [],
    async start(request, code) {
      const task = await runningTask(flows, request, code);
      rig.tasks.push(task);
      return task;
    },
    client: (name, { key } = rig.task) => clientOf(name, { url: flows.api.url, key }),
    post: (path, body, headers) =>
      flows.api.http('POST', path, {
        body,
        headers: { authorization: `Bearer ${rig.task.key}`, ...headers },
      }),
  };
  beforeAll(async () => {
    rig.server = await ModelServer.start();
    rig.server.deployments = { [MODELS.azure]: MODELS.openai };
    const each = (entryOf) => Object.fromEntries(KINDS.map((kind) => [kind, entryOf(kind)]));
    const models = each((kind) => ({
      provider: kind,
      name: MODELS[kind],
      accepts: ['image', 'pdf'],
      maxTokens: 8000,
    }));
    const variables = rig.server.variables({
      providers: each((kind) => ({ kind })),
      models: { ...models, 'with-fallback': { ...models.anthropic, fallbacks: ['openai'] } },
    });
    await flows.start(servers, variables);
    rig.api = flows.api;
  });
  beforeEach(async () => {
    rig.server.reset();
    rig.task = await rig.start();
  });
  afterEach(() => rig.tasks.splice(0).forEach((task) => task.open()));
  afterAll(async () => {
    await flows.stack.stop();
    await rig.server.stop();
  });
  return rig;
}
