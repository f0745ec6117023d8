// Generated handlers, as trees, and the means to run one.
import fc from 'fast-check';

const leaves = fc.oneof(
  fc.record({ type: fc.constant('step'), fails: fc.constantFrom(false, false, true) }),
  fc.record({ type: fc.constant('signal') }),
  fc.record({ type: fc.constant('call'), fails: fc.boolean() }),
);

function nested(depth) {
  if (depth === 0) return leaves;
  const part = fc.oneof(leaves, { arbitrary: nested(depth - 1), weight: 2 });
  return fc.record({
    type: fc.constantFrom('sequence', 'all', 'race', 'try'),
    parts: fc.array(part, { minLength: 2, maxLength: 3 }),
  });
}

export const programs = nested(3);

/** `ask` starts a step or a wait. The path gets every result and turn, in the order in which the code saw them. */
export async function runProgram(program, ask, path) {
  async function run(node, name) {
    const value = await (node.parts ? combine(node, name) : ask(node, name));
    path.push(`${name} = ${value}`);
    return value;
  }

  async function combine({ type, parts }, name) {
    const start = (part, index) => run(part, `${name}.${index}`);
    if (type === 'all') return (await Promise.all(parts.map(start))).join('+');
    if (type === 'race') return Promise.race(parts.map(start));
    if (type === 'try') {
      try {
        return await start(parts[0], 0);
      } catch (error) {
        path.push(`${name} caught ${error.message}`);
        return start(parts[1], 1);
      }
    }
    let last;
    for (const [index, part] of parts.entries()) last = await start(part, index);
    return last;
  }

  await run(program, 'top').catch((error) => path.push(`caught ${error.message}`));
  return [...path];
}
