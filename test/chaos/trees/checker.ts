// Judges a history by the guarantees alone. It shares no code with the product, so it cannot share a mistake.

const FINAL = ['succeeded', 'failed', 'cancelled'];
const ENDS_ATTEMPT = [...FINAL, 'retrying', 'waiting'];

// Compared as text, since under Jest what `fetch` parses has the prototypes of another realm.
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const isFinal = ({ type }) => FINAL.includes(type);
const isStart = ({ type }) => type === 'started';
const isOwnStep = ({ type, data }) => type === 'step' && data.kind === 'step';

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function* oneFinalState(task, events) {
  const finals = events.filter(isFinal);
  if (finals.length !== 1) {
    yield `G1: ${task.id} has ${finals.length} final events, and is ${task.state} (${task.reason?.message})`;
    return;
  }
  if (finals[0] !== events.at(-1)) yield `G1: ${task.id} has events after its final one`;
  if (finals[0].type !== task.state) yield `G1: ${task.id} is ${task.state}, but its event says otherwise`;
}

function* rightResult(task, tree) {
  const mayBeCancelled = task.id !== tree.id && tree.state === 'cancelled';
  const allowed = mayBeCancelled ? ['succeeded', 'cancelled'] : [tree.state];
  if (!allowed.includes(task.state)) {
    yield `G1: ${task.id} is ${task.state}, not ${allowed.join(' or ')} (${task.error?.message})`;
  }
  if (task.state === 'succeeded' && !isSame(task.output, tree.outputs[task.input.key])) {
    yield `G1: ${task.id} has the wrong output ${JSON.stringify(task.output)}`;
  }
}

function* onlyTheRunningAttemptWrites(task, events) {
  let latest = 0;
  let isRunning = false;
  for (const event of events) {
    if (isStart(event)) {
      if (isRunning || event.attempt !== latest + 1)
        yield `G2: ${task.id} started out of turn at ${event.id}`;
      latest = event.attempt;
      isRunning = true;
    }
    // A log line carries the agent's own word on which attempt wrote it.
    const author = event.data.fields?.attempt ?? event.attempt;
    const needsAttempt = isOwnStep(event) || ['log', 'succeeded', 'retrying', 'waiting'].includes(event.type);
    if (author !== latest || (needsAttempt && !isRunning)) {
      yield `G2: a superseded attempt of ${task.id} wrote the event ${event.id}`;
    }
    if (ENDS_ATTEMPT.includes(event.type)) isRunning = false;
  }
}

function* attemptsRunOnce(task, events, entries) {
  const began = entries.filter(({ type }) => type === 'began').map(({ attempt }) => attempt);
  const started = events.filter(isStart).map(({ attempt }) => attempt);
  if (new Set(began).size < began.length) yield `G2: an attempt of ${task.id} ran twice`;
  if (began.some((attempt) => !started.includes(attempt))) yield `G2: ${task.id} ran without a start`;
  if (task.state === 'succeeded' && !began.includes(started.at(-1))) {
    yield `G2: ${task.id} succeeded without running`;
  }
}

function* recordedStepsStay(task, events, entries) {
  const ends = events.filter(({ type }) => type === 'step');
  const records = groupBy(ends, ({ data }) => data.name);
  for (const [name, all] of records) {
    if (all.length > 1) yield `G2: the step ${name} of ${task.id} was recorded twice`;
  }

  const runs = entries.filter(({ type }) => type === 'ran');
  const kept = new Map();
  for (const { attempt, data } of events.filter(isOwnStep)) {
    const since = runs.filter((run) => run.step === data.name && run.attempt >= attempt);
    kept.set(data.name, since.find((run) => run.attempt === attempt)?.token);
    if (!kept.get(data.name)) yield `G2: the step ${data.name} of ${task.id} was recorded, but did not run`;
    if (since.length > 1) yield `G2: the recorded step ${data.name} of ${task.id} ran again`;
  }
  for (const { step, token } of entries.filter(({ type }) => type === 'saw')) {
    if (token !== kept.get(step)) yield `G2: ${task.id} went on with a result of ${step} that was not kept`;
  }
}

function* childrenMadeOnce(tree, members) {
  const byKey = groupBy(members, ({ input }) => input.key);
  for (const [key, all] of byKey) {
    if (all.length > 1) yield `G2: ${key} was made ${all.length} times`;
  }
  if (!members.some(({ id }) => id === tree.id)) yield `G1: the acknowledged task ${tree.id} is gone`;
  if (tree.state !== 'succeeded') return;
  for (const key of Object.keys(tree.outputs)) {
    if (!byKey.has(key)) yield `G2: ${key} was never made`;
  }
}

function* wholeStream({ id, live, stored }) {
  if (stored.some((event, index) => Number(event.id) !== index + 1)) {
    yield `G8: the stored events of ${id} have a gap or a repeat`;
  }
  if (!isSame(live, stored)) {
    yield `G8: the live stream of ${id} (${live.length} events) is not the stored one (${stored.length})`;
  }
}

function* threadsInOrder(trees, eventsOf) {
  const threaded = trees.filter(({ thread }) => thread);
  for (const [thread, line] of groupBy(threaded, (tree) => tree.thread)) {
    let freeAt = 0;
    for (const { id } of line) {
      const start = eventsOf(id).find(isStart);
      if (start && Date.parse(start.at) < freeAt) yield `thread: ${id} started out of turn on ${thread}`;
      const end = eventsOf(id).find(isFinal);
      freeAt = Math.max(freeAt, end ? Date.parse(end.at) : Infinity);
    }
  }
}

function* nothingUnasked({ trees, tasks, ledger }) {
  const acknowledged = new Set(trees.map(({ id }) => id));
  for (const { id, rootId } of tasks) {
    if (!acknowledged.has(rootId)) yield `G1: ${id} belongs to no acknowledged task`;
  }
  const stored = new Set(tasks.map(({ id }) => id));
  for (const taskId of new Set(ledger.map((entry) => entry.taskId))) {
    if (!stored.has(taskId)) yield `G1: ${taskId} ran, but is not stored`;
  }
}

function* violations(history) {
  const { trees, tasks, ledger } = history;
  const allEvents = trees.flatMap(({ stored }) => stored);
  const eventsByTask = groupBy(allEvents, ({ taskId }) => taskId);
  const entriesByTask = groupBy(ledger, ({ taskId }) => taskId);
  const tasksByRoot = groupBy(tasks, ({ rootId }) => rootId);
  const eventsOf = (id) => eventsByTask.get(id) ?? [];

  yield* nothingUnasked(history);
  yield* threadsInOrder(trees, eventsOf);
  for (const tree of trees) {
    const members = tasksByRoot.get(tree.id) ?? [];
    yield* wholeStream(tree);
    yield* childrenMadeOnce(tree, members);
    for (const task of members) {
      const events = eventsOf(task.id);
      const entries = entriesByTask.get(task.id) ?? [];
      yield* oneFinalState(task, events);
      yield* rightResult(task, tree);
      yield* onlyTheRunningAttemptWrites(task, events);
      yield* attemptsRunOnce(task, events, entries);
      yield* recordedStepsStay(task, events, entries);
    }
  }
}

/** Each way in which the history breaks a guarantee, in words. */
export function check(history) {
  return [...violations(history)];
}
