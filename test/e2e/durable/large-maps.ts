import { json } from 'node:stream/consumers';

/** Code for `count` requests. Child `n` returns `chars` characters, the first of which tell `n`. */
const requests = (count, chars) =>
  `Array.from({ length: ${count} }, (_, n) => child('mark("ran"); return "' + n + '".padEnd(${chars}, "-")'))`;

const INDICES = `results.map(({ output }) => output && parseInt(output))`;

async function allResults(client, id, name) {
  const items = [];
  for (let cursor; cursor !== null;) {
    const page = await client.mapResults(id, name, { cursor });
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}

export function largeMaps(flows) {
  const TWENTY_MB = requests(20, 1e6);
  const indices = [...Array(20).keys()];

  test('20 MB of results reach the handler, its replays, a fork that outlives it, and an export', async () => {
    const task = await flows.finish(
      `const results = await ctx.map('all', [...${TWENTY_MB}, child('throw new Error("no")')]);
       await ctx.sleep('nap', 1);
       return [${INDICES}, results[19].output.length, results[20].error.message]`,
      { subject: 'mapped' },
    );
    const expected = [[...indices, null], 1e6, 'no'];
    expect(task.output).toEqual(expected);
    expect(await flows.client.step(task.id, 'all')).toMatchObject({
      state: 'partial',
      paged: true,
      output: null,
    });

    const fork = await flows.client.wait((await flows.client.fork(task.id, { fromStep: 'nap' })).id);
    await flows.client.delete(task.id);
    const second = await flows.client.wait((await flows.client.fork(fork.id, { fromStep: 'nap' })).id);
    expect([fork.output, second.output, task.marks().length]).toEqual([expected, expected, 20]);
    await flows.client.delete(second.id);

    const results = await allResults(flows.client, fork.id, 'all');
    expect(results.map(({ output }) => output && parseInt(output))).toEqual([...indices, null]);
    const { tasks } = await json(await flows.client.privacy.exportSubject('mapped'));
    expect(tasks[0].steps[0].output).toEqual(results);
  });

  test('a large map that ends while its attempt runs keeps its place among the steps', async () => {
    const task = await flows.submit(
      `const mapped = ctx.map('all', ${TWENTY_MB});
       const [results] = await Promise.all([mapped, ctx.step('busy', () => mapped.then(() => 1))]);
       return ${INDICES}`,
    );
    expect(await task.end()).toMatchObject({ attempt: 1, output: indices });
  });

  test('a retry runs the failed child of a large map, and the handler gets its new result', async () => {
    const task = await flows.finish(
      `const results = await ctx.map('all', [...${TWENTY_MB}, child('if (!exists(input.gate)) throw new Error("no"); return "20"')]);
       if (results[20].error) throw new Error('one failed');
       return ${INDICES}`,
    );
    task.open();
    await flows.client.retry(task.id);
    expect([(await task.end()).output, task.marks().length]).toEqual([[...indices, 20], 20]);
  });

  test('an undo replays a large map to reach the steps after it', async () => {
    const task = await flows.finish(
      `const results = await ctx.map('all', ${TWENTY_MB});
       await ctx.step('hold', () => 1, { undo: () => mark('released ' + results.length) });
       throw new Error('no')`,
    );
    const undo = await flows.client.wait((await flows.client.get(task.id)).undo.taskId);
    expect([undo.state, task.marks().at(-1)]).toEqual(['succeeded', 'released 20']);
  });

  test('with outputs: false, a map gives states and ids only', async () => {
    const task = await flows.finish(
      `return ctx.map('all', [child('return 1'), child('throw 2')], { outputs: false })`,
    );
    const [first, second] = await flows.api.childrenOf(task);
    expect(task.output).toEqual([
      { id: first.id, state: 'succeeded' },
      { id: second.id, state: 'failed' },
    ]);
    expect(await flows.client.mapResults(task.id, 'all', { limit: 1 })).toEqual({
      items: [task.output[0]],
      next: '1',
    });
  });

  test('a graph stops once its results are too large, and its finished nodes keep theirs', async () => {
    const { request } = flows.request('return "x".repeat(3.5e6)');
    const tasks = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [name, request]));
    const { id } = await flows.client.submitGraph({
      tasks: { ...tasks, late: { agent: 'echo', delay: '1h' } },
    });
    expect((await flows.client.wait(id)).error.code).toBe('too_large');
    const nodes = (await flows.client.tree(id)).items.slice(1);
    expect(nodes.map(({ state }) => state)).toEqual([...Array(5).fill('succeeded'), 'cancelled']);
  });
}

export function mapLimit(flows) {
  test('past 256 MiB a map stops; a retry runs nothing, and a fork with outputs: false runs only the rest', async () => {
    const code = (outputs) =>
      `return (await ctx.map('all', ${requests(80, 4e6)}, { concurrency: 2, outputs: ${outputs} })).length`;
    const task = await flows.finish(code(true));
    expect(task.error).toMatchObject({
      code: 'too_large',
      message: expect.stringContaining(`parentId=${task.id}`),
    });
    const childrenIn = async (state) => (await flows.client.outlines({ parentId: task.id, state })).items;
    const finished = await childrenIn('succeeded');
    expect([68, 69]).toContain(finished.length);
    expect(await childrenIn('cancelled')).toHaveLength(80 - finished.length);
    expect((await flows.client.get(finished[0].id)).output).toHaveLength(4e6);

    await flows.client.retry(task.id);
    expect([(await task.end()).error.code, await childrenIn('succeeded')]).toEqual(['too_large', finished]);

    const input = { ...task.input, code: code(false) };
    const fork = await flows.client.wait((await flows.client.fork(task.id, { fromStep: 'all', input })).id);
    const { items } = await flows.client.outlines({ parentId: fork.id, state: 'succeeded' });
    expect([fork.output, items.filter(({ attempt }) => attempt === 0).length]).toEqual([80, finished.length]);
  });
}
