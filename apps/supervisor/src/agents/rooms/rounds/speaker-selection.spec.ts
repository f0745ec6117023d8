import { selectSpeakers } from './speaker-selection.js';

const ROUNDS = 20_000;
const persona = (agent, speakChance, priority = 0) => ({ agent, speakChance, priority });

/** The share of rounds in which each has the place that `pick` looks at. */
function shares(personas, overrides, pick = (speakers) => speakers) {
  const found = {};
  for (let round = 0; round < ROUNDS; round++) {
    const { speakers } = selectSpeakers(personas, { addressed: [], isAsked: false, ...overrides });
    for (const { agent } of pick(speakers)) found[agent] = (found[agent] ?? 0) + 1 / ROUNDS;
  }
  return found;
}
const about = (share) => expect.closeTo(share, 1);

test('each speaks by its chance, and one that is named always does', () => {
  const personas = [persona('a', 0.2), persona('b', 0.7), persona('c', 0), persona('d', 0)];
  expect(shares(personas, { addressed: ['d'] })).toEqual({ a: about(0.2), b: about(0.7), d: about(1) });
});

test('equals take turns at being first, and at answering when none would', () => {
  const first = (speakers) => speakers.slice(0, 1);
  const even = { a: about(0.5), b: about(0.5) };
  expect(shares([persona('a', 1), persona('b', 1), persona('c', 1, -1)], {}, first)).toEqual(even);
  expect(shares([persona('a', 0), persona('b', 0)], { isAsked: true })).toEqual(even);
});
