import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { start } from '../../bench/systems/godmode.mjs';
import { ModelServer } from '../../test/support/model-server.mjs';

const DRAFT =
  'Sales of heat pumps grew in every region that we looked at. Three makers hold most of the market, ' +
  'and prices fall as installers gain practice.';

async function answer({ prompt, tools, messages }) {
  const isDraft = prompt.startsWith('Write');
  await sleep(isDraft ? 1400 : 450 + 12 * prompt.length);
  const usage = { input: 1900 * messages.length + 37 * prompt.length, output: isDraft ? 1240 : 210 };
  if (tools.length > 0 && messages.length === 1)
    return { toolCalls: [{ name: 'search', arguments: { query: prompt } }], usage };
  return { text: isDraft ? DRAFT : 'Noted.', usage };
}

/** God Mode with the made-up team, and a scripted model. */
export async function startFleet(rig) {
  const model = await ModelServer.start(answer);
  rig.defer(() => model.stop());
  const variables = model.variables({ models: { default: { price: { input: 3, output: 15 } } } });
  return start(rig, {
    agents: fileURLToPath(new URL('agents', import.meta.url)),
    variables: { ...variables, GODMODE_TRACE_URL: 'http://127.0.0.1:16686/trace/{traceId}' },
  });
}
