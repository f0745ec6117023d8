import builtins from '../../libs/agents/src/builtins.js';
import { DEFAULT_PERSONAS } from '../../libs/protocol/src/room-names.js';

const BUILT_IN = [...builtins.map(({ name }) => name), ...DEFAULT_PERSONAS];

/** The names of the registered agents, less the built-in ones. */
export async function ownAgents({ client }) {
  const { items } = await client.agents();
  return items.map(({ name }) => name).filter((name) => !BUILT_IN.includes(name));
}
