// Interprets a scenario's handler with the TypeScript SDK.
const NAME = 'typescript';

export default {
  name: NAME,
  async run({ world, path }, ctx) {
    async function post(route, body, signal) {
      const response = await fetch(`${world}/${route}`, {
        method: 'POST',
        body: JSON.stringify(body),
        signal,
      });
      const { result, error } = await response.json();
      if (error) throw new Error(error);
      return result;
    }
    const child = (path) => ({ agent: NAME, input: { world, path }, retry: { attempts: 1 } });
    let successor;

    const operations = {
      step: (name, { undo }) =>
        ctx.step(name, ({ idempotencyKey: key, signal }) => post('do', { name, key }, signal), {
          undo:
            undo &&
            ((result, { idempotencyKey: key, stepKey }) => post('undo', { name, key, stepKey, result })),
        }),
      sleep: (name, { duration }) => ctx.sleep(name, duration),
      signal: async (name, { timeout }) => (await ctx.waitFor(name, { timeout })).value,
      async approval(name, request) {
        const { approved, data } = await ctx.approve(name, { data: request.data });
        return { approved, data };
      },
      call: (name, { path }) => ctx.call(name, child(path)),
      map: async (name, { paths }) => (await ctx.map(name, paths.map(child))).map(({ state }) => state),
      detach: async (name, { path }) => void (await ctx.detach(name, child(path))),
      patch: async (name, branches) => run((await ctx.patch(name)) ? branches.then : branches.else),
      all: (handlers) => Promise.all(handlers.map(run)),
      race: (names) => Promise.race(names.map((name) => ctx.waitFor(name).then(() => name))),
      try: (handler, options) =>
        run(handler).catch(async (error) => {
          const output = await run(options.catch);
          if (options.rethrow) throw error;
          return output;
        }),
      check: async (name) => void (await post('check', { name })),
      emit: (text) => ctx.emit(text),
      continueWith: (path) => void (successor = { world, path }),
    };

    async function run(handler) {
      const values = [];
      for (const operation of handler) {
        const [[kind, argument]] = Object.entries(operation);
        values.push((await operations[kind](argument, operation)) ?? null);
      }
      return values;
    }

    const output = await run(await (await fetch(`${world}/handler?path=${path}`)).json());
    return successor ? ctx.continueWith(successor) : output;
  },
};
