// The ceiling: the queue alone, on Redis, with no HTTP and no Postgres.
import { Queue, QueueEvents, Worker } from 'bullmq';
import { handle, SLOTS } from '../task.mjs';

export async function work(url) {
  const worker = new Worker('tasks', async (job) => handle(job.data), {
    connection: { url },
    concurrency: SLOTS,
  });
  await worker.waitUntilReady();
}

export async function start(rig) {
  const { url } = await rig.redis();
  const worker = await rig.worker(import.meta.url, url);
  const queue = new Queue('tasks', { connection: { url } });
  let events;
  // Reading the event stream has a cost, which only the latency workload should pay.
  const stopListening = () => {
    const closed = events?.close();
    events = undefined;
    return closed;
  };
  rig.defer(() => Promise.all([queue.close(), stopListening()]));

  return {
    tasks: 20_000,
    worker,
    submit: (input) => Promise.all([queue.add('noop', input), stopListening()]),
    submitBatch: (inputs) =>
      Promise.all([queue.addBulk(inputs.map((data) => ({ name: 'noop', data }))), stopListening()]),
    async call(input) {
      events ??= new QueueEvents('tasks', { connection: { url } });
      await events.waitUntilReady();
      return (await queue.add('noop', input)).waitUntilFinished(events);
    },
    stored: () => queue.getCompletedCount(),
  };
}
