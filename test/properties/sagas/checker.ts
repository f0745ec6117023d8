// Compares what a disturbed tree of tasks did with what its code does on plain promises.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { runProgram } from './programs.js';

/** Runs the code with no crash, delay or parking, and ends its steps in the recorded order. */
async function plainRun({ input, steps }) {
  const run = { asked: new Map(), problems: [] };
  const ask = (node, name) =>
    new Promise((resolve, reject) => run.asked.set(name, { node, resolve, reject }));
  runProgram(input.program, ask).then(
    (output) => (run.ending = { state: 'succeeded', output }),
    () => (run.ending = { state: 'failed', output: null }),
  );
  for (const { name, kind, state, output } of steps) {
    if (state === 'abandoned' || name.includes(' (')) continue;
    const asked = run.asked.get(name);
    if (!asked) run.problems.push(`"${name}" is recorded, and no undisturbed run asks for it by then`);
    else if (state === 'failed') asked.reject(new Error(name));
    else asked.resolve(kind === 'step' || kind === 'call' ? output : name);
    await nextTurn();
  }
  return run;
}

function keyProblems(ledger) {
  const keys = new Map(ledger.map(({ path, key }) => [path, key]));
  const undoKeys = new Map(
    ledger.filter(({ undoKey }) => undoKey).map(({ path, undoKey }) => [path, undoKey]),
  );
  const changed = ledger.filter(
    ({ path, key, undoKey }) => keys.get(path) !== key || (undoKey && undoKeys.get(path) !== undoKey),
  );
  const isShared = new Set([...keys.values(), ...undoKeys.values()]).size < keys.size + undoKeys.size;
  return [
    ...changed.map(({ path }) => `${path} has two keys`),
    ...(isShared ? ['Two effects share a key'] : []),
  ];
}

function nodeAt(program, name) {
  return name
    .split('.')
    .slice(1)
    .reduce((node, index) => node.parts[index], program);
}

function effectProblems(task, ledger, mustBeUndone) {
  const { prefix, program } = task.input;
  const own = ledger.filter(({ path }) => path.startsWith(prefix) && !path.includes('/', prefix.length));
  const paths = [...new Set(own.map(({ path }) => path))];
  const first = (type, path) => own.findIndex((entry) => entry.type === type && entry.path === path);
  const last = (type, path) => own.findLastIndex((entry) => entry.type === type && entry.path === path);
  const problems = [];
  for (const path of paths) {
    const name = path.slice(prefix.length);
    const types = own
      .filter((entry) => entry.path === path)
      .map(({ type }) => type[0])
      .join('');
    const isUndone = types.includes('u');
    if (isUndone !== (mustBeUndone && nodeAt(program, name).hasUndo))
      problems.push(`${path}: undone is ${isUndone}`);
    if (!/^(se)*(s|u*)$/.test(types)) problems.push(`${path} overlaps itself or its undo: ${types}`);
    if (!isUndone) continue;
    const recorded = task.steps.find((step) => step.name === name && step.state === 'succeeded');
    if (own[last('undo', path)].value !== recorded?.output)
      problems.push(`${path}: its undo got another value`);
    const followed = (other) =>
      name.startsWith(other.slice(prefix.length, -1)) &&
      other < path &&
      nodeAt(program, name.slice(0, -2)).type === 'sequence' &&
      other.length === path.length;
    if (
      paths.some(
        (other) => followed(other) && first('undo', other) >= 0 && first('undo', other) < last('undo', path),
      )
    )
      problems.push(`${path} was undone after a step before it`);
  }
  return problems;
}

async function pathProblems(task, ledger) {
  // A task that was cancelled may hold steps that followed a failure whose retry had not ended.
  if (task.state === 'cancelled') return [];
  const { asked, ending, problems } = await plainRun(task);
  if (task.state === 'failed')
    return ending?.state === 'failed' ? [] : [`It failed with ${task.error.message}`];
  if (ending?.output !== task.output) problems.push(`It gave ${task.output}, and not ${ending?.output}`);
  const { prefix } = task.input;
  const names = ledger
    .filter(({ path }) => path.startsWith(prefix))
    .map(({ path }) => path.slice(prefix.length).split('/')[0]);
  return [
    ...problems,
    ...names.filter((name) => !asked.has(name)).map((name) => `"${name}" ran off the path`),
  ];
}

/** `tasks` are the tree's, each with its `steps`. */
export async function check(tasks, ledger) {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const hasFailedAbove = (task) =>
    task !== undefined && (task.state !== 'succeeded' || hasFailedAbove(byId.get(task.parentId)));
  const problems = keyProblems(ledger);
  for (const task of tasks) {
    const own = [
      ...(await pathProblems(task, ledger)),
      ...effectProblems(task, ledger, hasFailedAbove(task)),
    ];
    problems.push(...own.map((problem) => `In "${task.input.prefix}": ${problem}`));
  }
  return problems;
}
