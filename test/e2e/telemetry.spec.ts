import { startCollector } from '../support/collector.js';
import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const SOURCE = `
  import { trace } from '@opentelemetry/api';
  const run = ({ failUntil = 0 }, ctx) =>
    trace.getTracer('mine').startActiveSpan('think', async (span) => {
      await null;
      console.log('thinking');
      span.setAttribute('depth', 3).end();
      if (ctx.task.attempt <= failUntil) throw new Error('a private matter');
    });
  export default [{ name: 'host', run }, { name: 'runner', mode: 'dynamic', run }];`;

describeWith(['postgres', 'redis'], 'telemetry', () => {
  let stack, collector, accepting, dispatching, worker;

  beforeAll(async () => {
    collector = await startCollector();
    stack = await Stack.create(['postgres', 'redis'], collector.env);
    [accepting, dispatching] = await Promise.all([stack.supervisor(), stack.supervisor()]);
    worker = await stack.worker(dispatching, stack.write({ 'agents.js': SOURCE }));
  });
  afterAll(async () => {
    await stack.stop();
    collector.stop();
  });

  async function connectedSpans(traceId, count, parent) {
    await until(() => collector.pathsIn(traceId, parent).length >= count);
    const spans = collector.spans.filter((span) => span.traceId === traceId);
    expect(spans).toHaveLength(count);
    return spans;
  }

  test.each(['host', 'runner'])(
    'G10: a task is one trace across replicas and attempts, into a %s',
    async (agent) => {
      const task = await accepting.finish({ agent, input: { failUntil: 1 }, retry: { backoff: 0 } });
      const spans = await connectedSpans(task.traceId, 8);

      const send = `POST /v1/tasks > send ${agent}`;
      const invoke = `${send} > process ${agent} > invoke_agent ${agent}`;
      const attempt = [`${send} > process ${agent}`, invoke, `${invoke} > think`];
      expect(collector.pathsIn(task.traceId)).toEqual(['POST /v1/tasks', send, ...attempt, ...attempt]);
      expect(spans.find(({ name }) => name === 'think').attributes).toEqual({ depth: 3 });
      expect(spans.filter(({ name }) => name.startsWith('invoke'))).toMatchObject([
        { service: 'godmode-worker', status: { code: 2 }, attributes: { 'error.type': 'agent_error' } },
        { status: { code: 0 }, attributes: { 'gen_ai.agent.name': agent, 'godmode.task.id': task.id } },
      ]);
      expect(JSON.stringify(spans)).not.toContain('private');
    },
  );

  test("a caller's traceparent is continued, and a malformed one is ignored", async () => {
    const [traceId, spanId] = ['ab'.repeat(16), 'cd'.repeat(8)];
    const task = await accepting.client.submit(
      { agent: 'host' },
      { traceparent: `00-${traceId}-${spanId}-01` },
    );
    expect(task.traceId).toBe(traceId);
    await connectedSpans(traceId, 5, spanId);
    await connectedSpans((await accepting.client.submit({ agent: 'host' }, { traceparent: 'x' })).traceId, 5);
  });

  test("log lines are JSON, and carry the task's and the trace's ids", async () => {
    const { id: taskId, traceId } = await accepting.finish({ agent: 'runner' });
    const lineOf = ({ logs }) => logs.find((line) => line.taskId === taskId);
    expect(await until(() => lineOf(worker))).toMatchObject({ level: 'info', msg: 'thinking', traceId });
    expect(await until(() => lineOf(dispatching.process))).toMatchObject({ msg: 'Task succeeded', traceId });
    for (const { stderr, logs } of [worker, dispatching.process]) {
      expect(stderr.split('\n')).toHaveLength(logs.length + 1);
    }
  });

  test('/metrics counts tasks and shows the backlog', async () => {
    await accepting.client.submit({ agent: 'runner', delay: '1h' });
    const linesOf = async (api) => (await api.http('GET', '/metrics')).text.split('\n');
    expect(await linesOf(accepting)).toEqual(
      expect.arrayContaining([
        'godmode_tasks_submitted_total{agent="runner"} 3',
        'godmode_tasks_queued{agent="runner"} 1',
        'godmode_agent_slots{agent="runner"} 10',
      ]),
    );
    expect(await linesOf(dispatching)).toEqual(
      expect.arrayContaining([
        'godmode_tasks_finished_total{agent="runner",state="succeeded"} 2',
        'godmode_attempts_total{agent="runner",outcome="failed"} 1',
        'godmode_task_duration_seconds_count{agent="runner"} 2',
      ]),
    );
  });
});
