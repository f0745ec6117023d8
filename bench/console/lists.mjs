import { percentile, timed } from '../figures.mjs';

const ROUNDS = 3;

export async function medianMs(action) {
  const times = [];
  while (times.length < ROUNDS) times.push(await timed(action));
  return percentile(times, 50);
}

/** Every combination of a choice from each. */
function combinations([choices, ...others]) {
  if (!choices) return [{}];
  return combinations(others).flatMap((rest) => [{}, ...choices].map((choice) => ({ ...choice, ...rest })));
}

/** Each filter with its time, slowest first. */
export async function timeLists(client, rootId) {
  const filters = combinations([
    [{ state: 'succeeded' }, { state: 'queued' }, { state: 'failed' }, { state: ['waiting', 'cancelled'] }],
    [{ agent: 'bulk' }, { agent: 'rare' }, { agent: 'agent-7' }],
    [{ era: 'old' }, { rare: 'yes' }, { team: 'team-1' }, { era: 'old', team: 'team-1' }].map((labels) => ({
      labels,
    })),
    [{ roots: true }, { rootId }, { parentId: rootId }],
  ]);
  const times = [];
  for (const filter of filters)
    times.push({ filter, ms: await timed(() => client.outlines({ ...filter, limit: 50 })) });
  // One try finds the slow ones, and only those are worth more.
  times.sort((a, b) => b.ms - a.ms);
  for (const slow of times.slice(0, 15))
    slow.ms = await medianMs(() => client.outlines({ ...slow.filter, limit: 50 }));
  return times.sort((a, b) => b.ms - a.ms);
}
