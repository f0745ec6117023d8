import { script } from '../../support/scripted.js';
import { JOBS, LIMIT } from './rig.js';

const DONE = 'return { output: 1 }';

export function describeLimits(rig) {
  describe('the limit on Jobs', () => {
    test('holds over replicas for 200 tasks at once, and G9: a flood does not starve another tenant', async () => {
      let most = 0;
      const watching = new AbortController();
      const watched = rig.cluster.api.follow(
        JOBS,
        watching.signal,
        (jobs) => (most = Math.max(most, jobs.length)),
      );

      const flood = Array.from({ length: 100 }, () => script('box', DONE));
      const tasks = (await Promise.all(rig.replicas.map(({ client }) => client.submitBatch(flood)))).flat();
      const other = await rig.api.client.submit(script('box', DONE, { tenant: 'other' }));
      const { startedAt } = await rig.api.client.wait(other.id, { tenant: 'other' });
      const ended = [];
      for (const { id } of tasks) ended.push(await rig.api.client.wait(id));
      watching.abort();
      await watched;

      expect(ended.filter(({ state, attempt }) => state !== 'succeeded' || attempt !== 1)).toEqual([]);
      expect(most).toBe(LIMIT);
      const overtaking = ended.filter(
        (task) => task.startedAt > other.createdAt && task.startedAt < startedAt,
      );
      expect(overtaking.length).toBeLessThanOrEqual(LIMIT);
    }, 300_000);

    test("is the reason of a task that waits for it, and so is an agent's concurrency", async () => {
      await rig.put('single', { concurrency: 1 });
      const held = [await rig.held({ agent: 'single' })];
      const waiting = [await rig.api.client.submit(script('single', DONE))];
      await rig.reasonMatches(waiting[0], /as its concurrency allows \(1\)/);

      held.push(...(await Promise.all(Array.from({ length: LIMIT - 1 }, () => rig.held()))));
      waiting.push(await rig.api.client.submit(script('box', DONE)));
      const { state, reason } = await rig.reasonMatches(waiting[1], /as GODMODE_JOB_LIMIT allows \(6\)/);
      expect([state, reason.code]).toEqual(['queued', 'no_slot']);
      const { body } = await rig.api.http('GET', '/queues/api/queues');
      expect(body.queues.find(({ name }) => name === 'box').counts.active).toBe(LIMIT - 1);

      for (const { open } of held) open();
      for (const { id } of waiting) expect((await rig.api.client.wait(id)).output).toBe(1);
    });
  });
}
