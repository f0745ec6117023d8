import { dueTicks, tickAfter, ticksFrom } from './ticks.js';

const iso = (ticks) => ticks.map((tick) => new Date(tick).toISOString().slice(5, 16));

function ticksAfter(cron, from, count) {
  const timing = { cron, timezone: 'America/New_York' };
  return iso(ticksFrom(timing, tickAfter(timing, Date.parse(from)), count));
}

test('when the clocks go forward, a time that is skipped ticks once, an hour later', () => {
  expect(ticksAfter('30 2 * * *', '2027-03-13T00:00Z', 3)).toEqual([
    '03-13T07:30',
    '03-14T07:30',
    '03-15T06:30',
  ]);
});

test('when the clocks go back, a fixed time ticks once, and an hourly one in both hours', () => {
  expect(ticksAfter('30 1 * * *', '2027-11-06T00:00Z', 3)).toEqual([
    '11-06T05:30',
    '11-07T05:30',
    '11-08T06:30',
  ]);
  expect(ticksAfter('30 * * * *', '2027-11-07T05:00Z', 3)).toEqual([
    '11-07T05:30',
    '11-07T06:30',
    '11-07T07:30',
  ]);
});

describe.each([
  ['a cron line', { cron: '0 * * * *', timezone: 'UTC' }],
  ['an interval', { every: 3_600_000 }],
])('after an outage of three ticks of %s', (_name, timing) => {
  const [first, now] = [Date.parse('2027-01-01T01:00Z'), Date.parse('2027-01-01T03:30Z')];

  test.each([
    ['none', []],
    ['one', ['01-01T03:00']],
    ['all', ['01-01T01:00', '01-01T02:00', '01-01T03:00']],
  ])('catchUp %s runs %j', (catchUp, expected) => {
    const { ticks, next } = dueTicks({ ...timing, catchUp }, { first, now, missedBefore: now });
    expect([iso(ticks), iso([next])]).toEqual([expected, ['01-01T04:00']]);
  });
});

test('an outage that ends in the repeated hour does not make a second tick of it', () => {
  const schedule = { cron: '30 1 * * *', timezone: 'America/New_York', catchUp: 'one' };
  const now = Date.parse('2027-11-07T06:45Z');
  const { ticks, next } = dueTicks(schedule, {
    first: Date.parse('2027-11-01T05:30Z'),
    now,
    missedBefore: now,
  });
  expect(iso([...ticks, next])).toEqual(['11-07T05:30', '11-08T06:30']);
});
