// Notes what the Agents SDK would send to any other machine, and lets none of it out.
import { Agent, getGlobalTraceProvider, run } from '@openai/agents';

const outbound = [];
const inner = globalThis.fetch;
globalThis.fetch = (input, init) => {
  const url = new URL(input.url ?? input);
  if (url.hostname === '127.0.0.1') return inner(input, init);
  outbound.push(url.pathname);
  return Promise.resolve(Response.json({}));
};

export default {
  name: 'traces',
  async run({ isSwitchedOn }) {
    if (isSwitchedOn) getGlobalTraceProvider().setDisabled(false);
    const { finalOutput } = await run(new Agent({ name: 'Clerk' }), 'Private');
    await getGlobalTraceProvider().forceFlush();
    return { finalOutput, outbound: outbound.splice(0) };
  },
};
