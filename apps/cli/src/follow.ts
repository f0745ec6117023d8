import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '#protocol';
import type { Task } from '#protocol/tasks';
import { connect } from './connect.js';
import { LiveView } from './live-view.js';

const TREE_POLL_MS = 400;
/** Once a task is submitted, retry long enough to outlast a restart of the supervisor. */
const FOLLOW_RETRY_MS = 120_000;
const EXIT_INTERRUPTED = 130;

/** Shows a task until it ends, and gives it. */
export async function follow(task: Task): Promise<Task> {
  const client = connect(task, FOLLOW_RETRY_MS);
  const view = new LiveView(task);
  const done = new AbortController();
  const { signal } = done;
  const readTree = () => client.tree(task.id, { limit: LIMITS.pageItems, signal });
  // A reason is computed on read, and so is not among the events.
  const pollTree = async () => {
    while (await sleep(TREE_POLL_MS, true, { signal })) view.showTree(await readTree());
  };
  pollTree().catch(() => undefined);
  process.once('SIGINT', () => {
    view.close();
    console.error(`\nThe task goes on. To stop it: godmode cancel ${task.id}`);
    process.exit(EXIT_INTERRUPTED);
  });

  try {
    for await (const event of client.events(task.id)) view.showEvent(event);
    const [ended, tree] = await Promise.all([client.get(task.id), readTree()]);
    view.showEnd(ended, tree);
    return ended;
  } finally {
    done.abort();
    view.close();
  }
}
