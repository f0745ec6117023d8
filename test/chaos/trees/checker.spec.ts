import { check } from './checker.js';

const stepData = { name: 'pay', kind: 'step', state: 'succeeded' };

function treeOf(id, outputs, firstSecond, rows) {
  const stored = rows.map(([taskId, attempt, type, data = {}]) => ({ taskId, attempt, type, data }));
  const at = (index) => new Date((firstSecond + index) * 1000).toISOString();
  const timed = stored.map((event, index) => ({ ...event, at: at(index) }));
  return { id, thread: 'ticket', state: 'succeeded', outputs, stored: timed };
}

/** Two roots on a thread. The first loses an attempt inside a step, runs the step again, and calls a child. */
function soundHistory() {
  const task = (id, rootId, output) => ({ id, rootId, output, state: 'succeeded', input: { key: id } });
  return {
    trees: [
      treeOf('root', { root: 1, child: 2 }, 0, [
        ['root', 0, 'queued'],
        ['root', 1, 'started'],
        ['root', 1, 'retrying'],
        ['root', 2, 'started'],
        ['root', 2, 'log', { fields: { attempt: 2 } }],
        ['root', 2, 'step', stepData],
        ['root', 2, 'waiting'],
        ['child', 1, 'started'],
        ['child', 1, 'succeeded'],
        ['root', 3, 'started'],
        ['root', 3, 'succeeded'],
      ]),
      treeOf('next', { next: 3 }, 60, [
        ['next', 1, 'started'],
        ['next', 1, 'succeeded'],
      ]),
    ],
    tasks: [task('root', 'root', 1), task('child', 'root', 2), task('next', 'next', 3)],
    ledger: [
      { taskId: 'root', attempt: 1, type: 'ran', step: 'pay', token: 'lost' },
      { taskId: 'root', attempt: 2, type: 'ran', step: 'pay', token: 'kept' },
      { taskId: 'root', attempt: 3, type: 'saw', step: 'pay', token: 'kept' },
      { taskId: 'root', attempt: 3, type: 'began' },
      { taskId: 'child', attempt: 1, type: 'began' },
      { taskId: 'next', attempt: 1, type: 'began' },
    ],
  };
}

/** Numbers the events and copies them as the live stream, so that a change breaks only what it aims at. */
function streamed(history) {
  for (const tree of history.trees) {
    tree.stored = tree.stored.map((event, index) => ({ ...event, id: String(index + 1) }));
    tree.live = [...tree.stored];
  }
  return history;
}

const partsOf = (history) => ({ ...history, events: history.trees[0].stored, live: history.trees[0].live });

test('a sound history passes', () => {
  expect(check(streamed(soundHistory()))).toEqual([]);
});

test.each([
  ['has 0 final events', ({ events }) => events.pop()],
  ['has 2 final events', ({ events }) => events.push({ ...events.at(-1), type: 'cancelled' })],
  ['events after its final one', ({ events }) => events.push({ ...events.at(-1), type: 'queued' })],
  ['is failed, not succeeded', ({ tasks }) => (tasks[1].state = 'failed')],
  ['is succeeded, not cancelled', ({ trees }) => (trees[0].state = 'cancelled')],
  ['wrong output', ({ tasks }) => (tasks[1].output = 7)],
  ['next is gone', ({ tasks }) => tasks.pop()],
  ['no acknowledged task', ({ trees }) => trees.pop()],
  ['child was made 2 times', ({ tasks }) => tasks.push({ ...tasks[1], id: 'twin' })],
  ['child was never made', ({ tasks }) => tasks.splice(1, 1)],
  ['pay of root ran again', ({ ledger }) => ledger.push({ ...ledger[1], attempt: 3 })],
  ['recorded, but did not run', ({ ledger }) => ledger.splice(1, 1)],
  ['recorded twice', ({ events }) => events.splice(5, 0, events[5])],
  ['was not kept', ({ ledger }) => (ledger[2].token = 'lost')],
  ['attempt of root ran twice', ({ ledger }) => ledger.push(ledger[3])],
  ['superseded attempt of root wrote the event 5', ({ events }) => (events[4].data.fields.attempt = 1)],
  ['superseded attempt of root wrote the event 8', ({ events }) => events.splice(7, 0, events[4])],
  ['root started out of turn at 3', ({ events }) => events.splice(2, 1)],
  ['next started out of turn on ticket', ({ trees, events }) => (trees[1].stored[0].at = events[3].at)],
])('a doctored record is rejected: %s', (complaint, doctor) => {
  const history = soundHistory();
  doctor(partsOf(history));
  expect(check(streamed(history))).toContainEqual(expect.stringContaining(complaint));
});

test.each([
  ['a gap', ({ live }) => live.splice(3, 1)],
  ['a repeat', ({ live }) => live.splice(3, 0, live[3])],
  ['an early end', ({ live }) => live.pop()],
  ['a gap in the stored one too', ({ events }) => (events.at(-1).id = '99')],
])('a live stream with %s is rejected', (_, doctor) => {
  const history = streamed(soundHistory());
  doctor(partsOf(history));
  expect(check(history)).toEqual([expect.stringMatching(/^G8/)]);
});
