// Generated handlers, as trees, and the means to run one.
import fc from 'fast-check';

const step = fc.record({
  type: fc.constant('step'),
  fails: fc.constantFrom('never', 'never', 'never', 'never', 'once', 'once', 'always'),
  hasUndo: fc.boolean(),
  hasRetry: fc.constantFrom(false, false, false, true),
});
const wait = fc.record({ type: fc.constantFrom('sleep', 'signal'), ms: fc.nat(40) });

function nested(depth) {
  const leaf = fc.oneof({ arbitrary: step, weight: 4 }, wait);
  if (depth === 0) return leaf;
  const call = fc.record({ type: fc.constant('call'), program: nested(depth - 1) });
  const part = fc.oneof({ arbitrary: leaf, weight: 4 }, { arbitrary: nested(depth - 1), weight: 3 }, call);
  return fc.record({
    type: fc.constantFrom('sequence', 'sequence', 'all', 'race', 'pool', 'recover', 'compensate'),
    parts: fc.array(part, { minLength: 2, maxLength: 4 }),
  });
}

/** A disturbance falls at the nth thing that happens in the task's tree. */
const moment = fc.integer({ min: 1, max: 30 });

export const cases = fc.record({
  program: nested(3),
  crashesAt: fc.array(moment, { maxLength: 4 }),
  cancelsAt: fc.option(moment, { freq: 2, nil: undefined }),
  /** They are used in turn, so that the same code takes another time in each attempt. */
  delays: fc.array(fc.constantFrom(0, 0, 0, 1, 5, 30), { minLength: 7, maxLength: 13 }),
});

/** Two at a time. A part that fails lets the next one start, as p-limit does. */
function inPool(starts) {
  const queue = [];
  const next = () => queue.shift()?.();
  const results = starts.map(
    (start) =>
      new Promise((resolve, reject) => queue.push(() => start().finally(next).then(resolve, reject))),
  );
  next();
  next();
  return Promise.all(results);
}

/** `ask` starts a step, a wait or a child. The result names every value that it was made from. */
export function runProgram(program, ask) {
  async function run(node, name) {
    if (!node.parts) return ask(node, name);
    const starts = node.parts.map((part, index) => () => run(part, `${name}.${index}`));
    if (node.type === 'all') return (await Promise.all(starts.map((start) => start()))).join('+');
    if (node.type === 'race') return Promise.race(starts.map((start) => start()));
    if (node.type === 'pool') return (await inPool(starts)).join('|');
    if (node.type === 'sequence') {
      const values = [];
      for (const start of starts) values.push(await start());
      return values.join();
    }
    try {
      return await starts[0]();
    } catch (error) {
      const value = await starts[1]();
      if (node.type === 'compensate') throw error;
      return `caught ${value}`;
    }
  }
  return run(program, 's');
}
