import { createClient } from 'godmode/client';
import { until } from '../../support/process.mjs';

export function childRetries(flows) {
  /** A child's code. It fails until the task's gate is open, and is then held until `input.held` is. */
  const FLAKY = `mark(input.name); if (!exists(input.gate)) throw new Error('down');
                 if (input.held) await at(input.held); return input.name`;
  const TOOLS = `const item = (name, code = input.flaky) => child(code, { input: { ...input, code, name } });`;
  const submit = (code, input) => flows.submit(TOOLS + code, { input: { flaky: FLAKY, ...input } });
  const finish = async (code, input) => {
    const task = await submit(code, input);
    return { ...task, ...(await task.end()), children: await flows.api.childrenOf(task) };
  };
  const statesOf = async (task) => (await flows.api.childrenOf(task)).map(({ state }) => state);
  const refusalOf = (id) =>
    flows.client.retry(id).then(
      () => 'retried',
      ({ status, message }) => `${status} ${message}`,
    );
  const MAP = `const results = await ctx.map('all', [item('a'), item('b'), item('ok', 'return 1')]);`;

  test('in a map whose root succeeded, a child runs alone, and the root and its record stay as they were', async () => {
    const task = await finish(`${MAP} return results.map(({ state }) => state)`);
    const read = () => Promise.all([flows.client.get(task.id), flows.client.step(task.id, 'all')]);
    const before = await read();
    task.open();
    await flows.client.retry(task.children[0].id);
    expect((await flows.client.wait(task.children[0].id)).output).toBe('a');
    expect(await statesOf(task)).toEqual(['succeeded', 'failed', 'succeeded']);
    expect(await read()).toEqual(before);
  });

  test('a filter retries children only if it names their parent or root', async () => {
    const task = await finish(
      `const results = await ctx.map('all', ['a', 'b'].map((name) => ({ ...item(name), labels: { batch: 'retry' } })))`,
    );
    task.open();
    expect(await flows.client.retryAll({ labels: { batch: 'retry' } })).toBe(0);
    expect(await flows.client.retryAll({ parentId: task.id, dryRun: true })).toBe(2);
    expect(await statesOf(task)).toEqual(['failed', 'failed']);
    expect(await flows.client.retryAll({ rootId: task.id, state: ['failed'] })).toBe(2);
    await Promise.all(task.children.map(({ id }) => flows.client.wait(id)));
    expect(await statesOf(task)).toEqual(['succeeded', 'succeeded']);
  });

  test('a child that runs alone keeps its tree and its stream open, and cancelling the root stops it', async () => {
    const task = await finish(MAP, { held: flows.stack.gate().path });
    const [child] = task.children;
    const cursor = (await flows.api.eventsOf(task)).at(-1).id;
    task.open();
    await flows.client.retry(child.id);
    const events = [];
    const followed = (async () => {
      for await (const event of flows.client.events(task.id, { cursor })) events.push(event);
    })();
    await until(() => events.some(({ type }) => type === 'log'), 'the child to run');
    await expect(flows.client.delete(task.id)).rejects.toThrow('is being retried');

    expect((await flows.client.cancel(task.id)).state).toBe('succeeded');
    await followed;
    expect(events.at(-1)).toMatchObject({ type: 'cancelled', taskId: child.id });
    await flows.client.delete(task.id);
  });

  test('under a root that it made fail, a child reopens its ancestors, and its failed siblings stay failed', async () => {
    const middle = `${TOOLS} ${MAP} if (results[0].error) throw new Error('no a'); return results.map(({ state }) => state)`;
    const task = await finish(
      `await ctx.step('once', () => mark('once')); return ctx.call('middle', item('middle', input.middle))`,
      { middle },
    );
    const [a] = await flows.api.childrenOf(task.children[0]);
    task.open();
    await flows.client.retry(a.id);
    expect((await task.end()).output).toEqual(['succeeded', 'failed', 'succeeded']);
    expect(task.marks().toSorted()).toEqual(['a', 'a', 'b', 'once']);
  });

  test('under a cancelled root, the children that were cancelled with it run again too', async () => {
    const task = await submit(
      `return (await ctx.map('all', [item('a'), item('b'), item('slow', 'await at(input.gate)')])).map(({ state }) => state)`,
    );
    await until(async () => (await statesOf(task)).join() === 'failed,failed,running', 'two failures');
    await flows.client.cancel(task.id);
    task.open();
    await flows.client.retry((await flows.api.childrenOf(task))[0].id);
    expect((await task.end()).output).toEqual(['succeeded', 'failed', 'succeeded']);
  });

  test('a map that is still open waits for the child again', async () => {
    const held = flows.stack.gate();
    const task = await submit(
      `return (await ctx.map('all', [item('a'), item('slow', 'await ctx.waitFor("go")')])).map(({ output }) => output)`,
      { held: held.path },
    );
    await until(async () => (await statesOf(task)).join() === 'failed,waiting', 'a failure');
    const [a, slow] = await flows.api.childrenOf(task);
    task.open();
    await flows.client.retry(a.id);
    await flows.client.signal(slow.id, 'go');
    await flows.client.wait(slow.id);
    held.open();
    expect((await task.end()).output).toEqual(['a', null]);
  });

  test('a node of a graph brings back the nodes after it, but none that another failure still blocks', async () => {
    const { request, open } = flows.request(FLAKY);
    const node = (name, after) => ({ ...request, input: { ...request.input, name }, after });
    const graph = await flows.client.submitGraph({
      tasks: { a: node('a'), b: node('b'), c: node('c', ['a']), d: node('d', ['b', 'c']) },
    });
    await flows.client.wait(graph.id);
    const nodes = async () =>
      Object.fromEntries((await flows.api.childrenOf(graph)).map((each) => [each.step, each]));
    const { a, b, c } = await nodes();
    open();
    expect(await refusalOf(c.id)).toMatch(/^409 It comes after a node/);
    await flows.client.retry(a.id);
    expect((await flows.client.wait(graph.id)).state).toBe('failed');
    expect(await nodes()).toMatchObject({ c: { output: 'c' }, b: { attempt: 1 }, d: { state: 'cancelled' } });
    await flows.client.retry(b.id);
    expect((await flows.client.wait(graph.id)).output).toEqual({ a: 'a', b: 'b', c: 'c', d: 'd' });
  });

  test('a call whose failure the parent has acted on stays failed', async () => {
    for (const after of ['', 'throw error']) {
      const task = await finish(
        `try { await ctx.call('card', item('card')) } catch (error) { await ctx.step('invoice', () => 1); ${after} }`,
      );
      expect(await refusalOf(task.children[0].id)).toMatch(/^409 .* has gone on from "card"/);
    }
  });

  test('a child does not run alone below a task that is live, and no ancestor is retried while it does', async () => {
    const task = await submit(`${MAP} await ctx.waitFor('go'); throw new Error('later')`, {
      held: flows.stack.gate().path,
    });
    await until(async () => (await flows.client.get(task.id)).reason?.code === 'signal', 'the map to end');
    const [child] = await flows.api.childrenOf(task);
    expect(await refusalOf(child.id)).toMatch(/^409 The map "all" has ended/);
    await flows.client.signal(task.id, 'go');
    await task.end();

    task.open();
    await flows.client.retry(child.id);
    expect(await refusalOf(task.id)).toMatch(/^409 .* is being retried/);
    expect((await flows.client.cancel(task.id)).state).toBe('failed');
  });

  describe('with undo', () => {
    const HOLD = `await ctx.step('hold', () => mark('hold'), { undo: () => mark('release') });`;
    const undone = async ({ id }) => flows.client.wait((await flows.client.get(id)).undo.taskId);

    test('a child whose work was undone with its root is not run again, since nothing would undo it', async () => {
      for (const rest of [
        `${MAP} await ctx.step('report', () => 1); throw new Error('no')`,
        `await ctx.call('a', item('a'))`,
      ]) {
        const task = await finish(HOLD + rest);
        await undone(task);
        expect(await refusalOf(task.children[0].id)).toMatch(/^409 .* was undone/);
      }
    });

    test('a child that was undone by itself begins again, alone or with its root, and is undone if it fails again', async () => {
      for (const code of [`await ctx.map('all', [item('a')])`, `await ctx.call('a', item('a'))`]) {
        const task = await finish(code, { flaky: HOLD + FLAKY });
        const [child] = task.children;
        for (const willSucceed of [false, true]) {
          await undone(child);
          if ((await task.end()).undo) await undone(task);
          if (willSucceed) task.open();
          await flows.client.retry(child.id);
          await flows.client.wait(child.id);
        }
        expect((await task.end()).state).toBe('succeeded');
        expect(task.marks().filter((mark) => mark !== 'a')).toEqual([
          'hold',
          'release',
          'hold',
          'release',
          'hold',
        ]);
      }
    });

    test('what a child does alone is not taken for undone when its failed root is retried', async () => {
      const task = await finish(
        `await ctx.map('all', [item('a')]); await ctx.step('report', () => mark('report'));
         if (!exists(input.gate)) throw new Error('no')`,
        { flaky: `if (!exists(input.gate)) throw new Error('down'); ${HOLD}` },
      );
      task.open();
      await flows.client.retry(task.children[0].id);
      await flows.client.wait(task.children[0].id);
      await flows.client.retry(task.id);
      expect([(await task.end()).state, task.marks()]).toEqual(['succeeded', ['report', 'hold']]);
    });
  });

  test('a key that is bound to a child cannot retry it, which could reopen what the key does not reach', async () => {
    const { children } = await finish(`await ctx.call('a', item('a'))`);
    const { key } = await flows.client.keys.create({
      name: 'child',
      scopes: ['submit'],
      task: children[0].id,
    });
    await expect(createClient({ url: flows.api.url, key }).retry(children[0].id)).rejects.toMatchObject({
      status: 403,
    });
  });
}
