import { until } from '../../support/process.mjs';

export function children(flows) {
  const RECURSE = `return input.left === 0 ? 'leaf' : ctx.call('down', { agent: ctx.task.agent, input: { ...input, left: input.left - 1 } })`;
  const treeOf = async (task) => (await flows.client.tree(task.id)).items;

  test('G4: a tree 12 deep finishes on one slot, in one trace and one stream', async () => {
    const task = await flows.finish(RECURSE, { agent: 'one-slot', input: { left: 12 } });
    const tree = await treeOf(task);
    expect([task.output, tree.length]).toEqual(['leaf', 13]);
    expect(tree.slice(1)).toMatchObject(
      tree.slice(0, -1).map(({ id }) => ({ parentId: id, step: 'down', traceId: task.traceId })),
    );
    expect(await treeOf(tree[11])).toHaveLength(2);

    const succeeded = (await flows.api.eventsOf(task)).filter(({ type }) => type === 'succeeded');
    expect(succeeded.map(({ taskId }) => taskId)).toEqual(tree.map(({ id }) => id).reverse());
  });

  test('a map crosses agents and modes, keeps its order, and resumes its parent once', async () => {
    const task = await flows.finish(
      `const tasks = Array.from({ length: 30 }, (_, n) => ({ agent: n === 0 ? 'dynamic-echo' : 'echo', input: n }));
       return [await ctx.map('all', [...tasks, { agent: 'puppet', input: { fatal: 'no' } }]), await ctx.map('none', [])]`,
      { agent: 'boxed-flow' },
    );
    const [results, none] = task.output;
    expect(results.map(({ output }) => output)).toEqual([...Array(30).keys(), null]);
    expect([results[30], none]).toMatchObject([{ state: 'failed', error: { message: 'no' } }, []]);
    expect(
      (await flows.api.eventsOf(task)).filter(
        ({ type, data }) => type === 'waiting' && data.steps[0].name === 'all',
      ),
    ).toHaveLength(1);
  });

  test("a child's failure can be caught; uncaught it is not retried, and retry runs only that child again", async () => {
    const task = await flows.finish(
      `const caught = await ctx.call('optional', child('mark("optional"); throw new Error("no")')).catch((error) => error.child.error.message);
       await ctx.call('good', child('mark("good")'));
       return [caught, await ctx.call('bad', child('mark("bad"); if (!exists(input.gate)) throw new Error("disk full"); return 1'))]`,
      { retry: { attempts: 3 } },
    );
    expect(task.error).toMatchObject({
      code: 'child_failed',
      message: expect.stringMatching(/\(flow\) failed with agent_error: disk full/),
    });

    task.open();
    await flows.client.retry(task.id);
    expect([(await task.end()).output, task.marks()]).toEqual([
      ['no', 1],
      ['optional', 'good', 'bad', 'bad'],
    ]);
  });

  async function deepAndRunning(rest) {
    const leaf =
      'ctx.signal.addEventListener("abort", () => mark("aborted")); mark("running"); await at(input.gate)';
    const middle = `await ctx.map('leaves', [child(${JSON.stringify(leaf)}), child('', { delay: '1h' })])`;
    const task = await flows.submit(
      `await Promise.race([ctx.call('middle', child(${JSON.stringify(middle)})), ctx.waitFor('fail')]); throw new Error('enough')`,
      rest,
    );
    await until(() => task.marks().includes('running'));
    return task;
  }

  test.each([
    ['is cancelled', 'cancelled', {}, (task) => flows.client.cancel(task.id)],
    ['fails', 'failed', {}, (task) => flows.client.signal(task.id, 'fail')],
    ['passes its deadline', 'failed', { deadline: '3s' }, () => {}],
  ])('G5: a root that %s takes its whole tree with it', async (_name, state, rest, act) => {
    const task = await deepAndRunning(rest);
    await act(task);
    await task.end();
    expect((await treeOf(task)).map((node) => node.state)).toEqual([
      state,
      'cancelled',
      'cancelled',
      'cancelled',
    ]);
    expect((await flows.api.eventsOf(task)).at(-1)).toMatchObject({ taskId: task.id, type: state });
    await until(() => task.marks().includes('aborted'));
  });

  test('a detached task is a root that outlives its origin, and is made once', async () => {
    const task = await flows.finish(
      `const id = await ctx.detach('later', child('mark("ran"); await at(input.gate)')); await ctx.sleep('nap', 1); return id`,
    );
    task.open();
    expect(await flows.client.wait(task.output)).toMatchObject({
      state: 'succeeded',
      parentId: null,
      rootId: task.output,
    });
    expect(task.marks()).toEqual(['ran']);
  });

  test.each([
    [undefined, 17, /17 levels deep, and budget.depth allows 16/],
    [{ depth: 100, tasks: 5 }, 5, /6 tasks under .* budget.tasks allows 5/],
  ])('an agent that calls itself without end is stopped by the budget %j', async (budget, size, message) => {
    const task = await flows.finish(RECURSE, { input: { left: -1 }, budget });
    const tree = await treeOf(task);
    expect([tree.length, tree.at(-1).error.code, task.error.message]).toEqual([
      size,
      'budget_exhausted',
      expect.stringMatching(message),
    ]);
  });

  test('detaching does not escape the budget', async () => {
    const task = await flows.finish(`return ctx.detach('again', child(input.code))`, {
      budget: { depth: 1 },
    });
    expect((await flows.client.wait(task.output)).error.code).toBe('budget_exhausted');
  });

  test.each([
    [`ctx.call('a', { agent: 'ecko' })`, /"a" was refused. agent: .*Did you mean "echo"/],
    [`ctx.map('a', [{ agent: 'echo' }, { agent: 'typed' }])`, /tasks\[1\].input.rows: is required/],
    [`ctx.call('a', { agent: 'echo', tenant: 'other' })`, /tenant: must be its parent's/],
    [`ctx.call('a', child('', { thread: 'own' }))`, /ancestor holds the thread "own"/],
  ])('%s is refused, and makes no child', async (code, message) => {
    const task = await flows.finish(`await ${code}`, { thread: 'own' });
    expect([task.error.code, task.error.message, await flows.api.childrenOf(task)]).toEqual([
      'child_failed',
      expect.stringMatching(message),
      [],
    ]);
  });

  test('cancel and retry work in bulk, by a filter that must not be empty', async () => {
    const filter = { tenant: 'bulk', labels: { run: '7' } };
    const code = `await ctx.call('wait', child('await ctx.waitFor("go")'))`;
    const tasks = await Promise.all(
      [filter, filter, { tenant: 'bulk' }].map((rest) => flows.submit(code, rest)),
    );
    const states = async () =>
      (await flows.client.list({ tenant: 'bulk' })).items
        .map(({ state }) => state)
        .sort()
        .join();
    await until(async () => (await states()) === Array(6).fill('waiting').join());

    expect(await flows.client.cancelAll(filter)).toBe(2);
    expect(await states()).toBe('cancelled,cancelled,cancelled,cancelled,waiting,waiting');
    expect(await flows.client.retryAll({ tenant: 'bulk', state: 'cancelled' })).toBe(2);
    await until(async () => (await states()) === Array(6).fill('waiting').join());
    expect(await flows.client.cancelAll({ tenant: 'bulk' })).toBe(6);
    expect((await tasks[2].end()).state).toBe('cancelled');
    await expect(flows.client.cancelAll({})).rejects.toThrow('filter: must not be empty');
  });
}
