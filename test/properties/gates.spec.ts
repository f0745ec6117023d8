import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { Flows } from '../support/flows.js';
import { until } from '../support/process.mjs';
import { describeWith } from '../support/suites.js';
import { seed } from './seed.js';

// "in" and "out" bound the work of an attempt, which is when a limit is held. A thread or a map is held until "done".
const JOB = `
  const work = async () => {
    mark('in ' + input.n);
    await sleep(input.workMs);
    mark('out ' + input.n);
  };
  await work();
  if (ctx.task.attempt <= input.failures) throw new Error('again');
  if (input.waits) {
    await ctx.sleep('nap', 10);
    await work();
  }
  mark('done ' + input.n)`;
const MAP = `await ctx.map('all', input.tasks, { concurrency: input.concurrency })`;
const LIMITS = [1, 2, 3];

const sometimes = (arbitrary, freq) => fc.option(arbitrary, { nil: undefined, freq });
const jobs = fc.record({
  thread: sometimes(fc.constantFrom('a', 'b'), 2),
  limit: sometimes(fc.constantFrom(...LIMITS), 3),
  priority: fc.integer({ min: -1, max: 1 }),
  workMs: fc.integer({ min: 5, max: 30 }),
  failures: fc.constantFrom(0, 0, 1, 2),
  waits: fc.boolean(),
  cancelAfterMs: fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, fc.nat(200)),
});
const mixes = fc.record({
  jobs: fc.array(jobs, { minLength: 4, maxLength: 12, size: 'max' }),
  /** With this, the jobs are the children of one map. */
  concurrency: sometimes(fc.integer({ min: 1, max: 4 }), 2),
});

/** The most jobs that were at once between an "in" and their next `end`. */
function peakOf(marks, end) {
  const inside = new Set();
  let peak = 0;
  for (const { word, n } of marks) {
    if (word === 'in') inside.add(n);
    if (word === end) inside.delete(n);
    peak = Math.max(peak, inside.size);
  }
  return peak;
}

describeWith(['postgres'], 'gates on Postgres', () => {
  const flows = new Flows();
  beforeAll(() => flows.start(['postgres']));
  afterAll(() => flows.stack.stop());

  async function submit(tasks, concurrency) {
    if (!concurrency) return { members: await flows.client.submitBatch(tasks) };
    const parent = await flows.submit(MAP, { input: { tasks, concurrency } });
    const members = await until(async () => {
      const children = await flows.api.childrenOf(parent);
      return children.length > 0 && children.sort((a, b) => a.input.n - b.input.n);
    });
    return { parent, members };
  }

  async function cancelAfter(ms, { id }) {
    if (ms === undefined) return;
    await sleep(ms);
    const { status } = await flows.api.http('POST', `/v1/tasks/${id}/cancel`);
    expect([200, 409]).toContain(status);
  }

  async function play({ jobs, concurrency }) {
    // Each case has gates of its own, so one that fails cannot block the next.
    const prefix = randomUUID();
    const { request, marks } = flows.request(JOB, { retry: { attempts: 3, backoff: 5 } });
    const tasks = jobs.map(({ thread, limit, priority, workMs, failures, waits }, n) => ({
      ...request,
      input: { ...request.input, n, workMs, failures, waits },
      priority,
      thread: thread && `${prefix}-${thread}`,
      limit: limit && { key: `${prefix}-${limit}`, max: limit },
    }));
    const { parent, members } = await submit(tasks, concurrency);
    await Promise.all(members.map((task, n) => cancelAfter(jobs[n].cancelAfterMs, task)));

    const signal = AbortSignal.timeout(30_000);
    const ended = await Promise.all(members.map(({ id }) => flows.client.wait(id, { signal })));
    if (parent) expect((await flows.client.wait(parent.id, { signal })).state).toBe('succeeded');
    const words = marks().map((line) => line.split(' '));
    return {
      states: ended.map(({ state }) => state),
      marks: words.map(([word, n]) => ({ word, n: Number(n) })),
    };
  }

  test('any mix keeps its order and its maximums, and finishes', async () => {
    const property = fc.asyncProperty(mixes, async (mix) => {
      const { states, marks } = await play(mix);
      const jobs = mix.jobs.map((job, n) => ({ ...job, n, state: states[n] }));
      for (const { state, cancelAfterMs } of jobs) {
        expect(cancelAfterMs === undefined ? ['succeeded'] : ['succeeded', 'cancelled']).toContain(state);
      }

      // A cancelled handler may still be winding up when its gate is handed on, so its marks do not count.
      const kept = jobs.filter(({ state }) => state === 'succeeded');
      const marksOf = (some) => marks.filter((mark) => some.some(({ n }) => n === mark.n));
      for (const thread of ['a', 'b']) {
        const line = kept.filter((job) => job.thread === thread);
        expect(marksOf(line)).toEqual(line.flatMap((job) => marksOf([job])));
      }
      for (const max of LIMITS) {
        expect(peakOf(marksOf(kept.filter(({ limit }) => limit === max)), 'out')).toBeLessThanOrEqual(max);
      }
      expect(peakOf(marksOf(kept), 'done')).toBeLessThanOrEqual(mix.concurrency ?? jobs.length);
      expect(marksOf(kept).filter(({ word }) => word === 'done')).toHaveLength(kept.length);

      await until(async () => {
        const entries = await flows.stack.postgres.query('SELECT FROM godmode.gate_entries');
        return entries.length === 0;
      }, 5000);
    });
    // Timing is part of a case, so shrinking it would mostly lose the failure.
    await fc.assert(property, { seed, numRuns: 10, endOnFailure: true });
  });
});
