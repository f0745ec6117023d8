import type { Recalled, Scene } from '#protocol';
import { MEMORY_LIMITS } from '#protocol/memory-limits';
import { roomChannel } from '#protocol/room-names';
import type { Context } from '#sdk';

/** Memories are recalled by the end of the conversation, since that is what a reply is about. */
const QUERY_LINES = 3;
const DEFAULT_COUNT = 10;
/** Extra results to fetch, since some will be filtered out as not visible in this room. */
const EXTRA_CANDIDATES = 30;

/** What was learnt in another room, or about somebody in private, stays there. */
function isVisibleIn(room: string, { source, subject, thread }: Recalled): boolean {
  if (source?.startsWith(roomChannel(''))) return source === roomChannel(room);
  return subject === null && thread === null;
}

/** From the persona's own memory, and the shared knowledge. */
export async function recallFor(
  ctx: Context,
  room: string,
  { lines, topic }: Scene,
  count = DEFAULT_COUNT,
): Promise<Recalled[]> {
  const recent = lines.slice(-QUERY_LINES).map(({ sender, content }) => `${sender} ${content}`);
  const query = (recent.join('\n') || topic).slice(-MEMORY_LIMITS.queryChars);
  if (count === 0 || !query) return [];
  const found = await ctx.memory.recall('recall', {
    query,
    limit: Math.min(MEMORY_LIMITS.recall, count + EXTRA_CANDIDATES),
    kinds: ['fact', 'observation', 'document'],
  });
  return found.filter((memory) => isVisibleIn(room, memory)).slice(0, count);
}
