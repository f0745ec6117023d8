export const THRICE = { retry: { attempts: 3, backoff: 0 } };

/**
 * Goes before a flow's code. `act` is a step that leaves a mark, and throws the first `failures` times that it runs.
 * `undoable` is one whose undo leaves a mark too.
 */
export const TOOLS = `
  const count = (line) => exists(input.ledger)
    ? process.getBuiltinModule('fs').readFileSync(input.ledger, 'utf8').split('\\n').filter((each) => each === line).length : 0;
  const act = (name, failures = 0, options) => ctx.step(name, () => {
    mark(name);
    if (count(name) <= failures) throw new Error(name + ' is down');
    return name + ' done';
  }, options);
  const undoable = (name, failures) => act(name, failures, { undo: (value) => mark('undo ' + name + ': ' + value) });
  const kid = (code, rest) => child(input.tools + code, rest);
`;

/** Runs code that may use the tools above, as may the children that it starts with `kid`. */
export function withTools(flows) {
  const options = (rest) => ({ ...rest, input: { tools: TOOLS, ...rest?.input } });
  return {
    submit: (code, rest) => flows.submit(TOOLS + code, options(rest)),
    finish: (code, rest) => flows.finish(TOOLS + code, options(rest)),
    /** Gives the task's undo once that has ended. */
    async undoOf(task) {
      const { undo } = await flows.client.wait(task.id);
      return flows.client.wait(undo.taskId);
    },
  };
}
