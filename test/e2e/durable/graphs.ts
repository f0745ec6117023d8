export function graphs(flows) {
  /** Nodes that share a ledger and a gate. Each marks its name, and gives it with its inputs. */
  function diamond(codeOfLeft = '') {
    const { request, ...controls } = flows.request('');
    const node = (name, after, code = '') => ({
      ...request,
      after,
      input: {
        ...request.input,
        code: `mark('${name}'); ${code}; return ['${name}', ...Object.values(ctx.inputs)].join(' ')`,
      },
    });
    const tasks = {
      end: node('end', ['left', 'right']),
      start: node('start'),
      left: node('left', ['start'], codeOfLeft),
      right: node('right', ['start']),
    };
    return { graph: { tasks }, ...controls };
  }
  const statesOf = async (root) =>
    Object.fromEntries((await flows.api.childrenOf(root)).map(({ step, state }) => [step, state]));
  const OUTPUT = {
    start: 'start',
    left: 'left start',
    right: 'right start',
    end: 'end left start right start',
  };

  test('nodes run in order, get the outputs before them, and say what they wait for', async () => {
    const { graph, open } = diamond('await at(input.gate)');
    const root = await flows.client.submitGraph(graph, { idempotencyKey: 'diamond' });
    expect(root).toMatchObject({ state: 'waiting', reason: { code: 'children' } });
    const [end] = await flows.api.childrenOf(root);
    expect(end.reason).toEqual({ code: 'after', message: expect.stringContaining('comes after "left"') });
    expect((await flows.client.submitGraph(graph, { idempotencyKey: 'diamond' })).id).toBe(root.id);
    open();
    expect((await flows.client.wait(root.id)).output).toEqual(OUTPUT);
  });

  test('a failure cancels only what depends on it, and retry reruns only what did not succeed', async () => {
    const { graph, open, marks } = diamond('if (!exists(input.gate)) throw new Error("no disk")');
    const root = await flows.client.wait((await flows.client.submitGraph(graph)).id);
    expect(root.error).toMatchObject({
      code: 'child_failed',
      message: expect.stringMatching(/2 of 4 nodes.*"left".*no disk/),
    });
    expect(await statesOf(root)).toEqual({
      start: 'succeeded',
      left: 'failed',
      right: 'succeeded',
      end: 'cancelled',
    });

    open();
    await flows.client.retry(root.id);
    expect((await flows.client.wait(root.id)).output).toEqual(OUTPUT);
    expect(marks().slice(3)).toEqual(['left', 'end']);
  });

  test('a fork reruns a node and what comes after it', async () => {
    const { graph, marks } = diamond();
    const root = await flows.client.wait((await flows.client.submitGraph(graph)).id);
    const fork = await flows.client.fork(root.id, { fromStep: 'right', input: { code: 'return "new"' } });
    expect((await flows.client.wait(fork.id)).output).toEqual({
      ...OUTPUT,
      right: 'new',
      end: 'end left start new',
    });
    expect(marks().slice(4)).toEqual(['end']);
  });

  test("a fork's node reads the file of a node that was kept", async () => {
    const writer = flows.request('await ctx.artifacts.put("f", "text"); return ctx.task.id').request;
    const { request: reader } = flows.request(
      'return (await (await ctx.artifacts.get("f", { taskId: ctx.inputs.writer })).toArray()).join("")',
    );
    const root = await flows.client.submitGraph({
      tasks: { writer, reader: { ...reader, after: ['writer'] } },
    });
    await flows.client.wait(root.id);
    const fork = await flows.client.fork(root.id, { fromStep: 'reader' });
    expect((await flows.client.wait(fork.id)).output.reader).toBe('text');
  });

  test('a node whose inputs are too large fails without an attempt, also after a retry', async () => {
    const { request } = flows.request('return "x".repeat(3.5e6)');
    const sources = ['a', 'b', 'c', 'd', 'e'];
    const tasks = {
      ...Object.fromEntries(sources.map((name) => [name, request])),
      join: { agent: 'echo', after: sources },
      last: { agent: 'echo', after: ['join'] },
    };
    const { id } = await flows.client.submitGraph({ tasks });
    const ending = async () => {
      const root = await flows.client.wait(id);
      const { items } = await flows.client.list({ parentId: id, agent: 'echo' });
      return [root.error.code, items.map((node) => [node.step, node.attempt, node.error.code]).sort()];
    };
    const expected = [
      'too_large',
      [
        ['join', 0, 'too_large'],
        ['last', 0, 'cancelled'],
      ],
    ];
    expect(await ending()).toEqual(expected);
    await flows.client.retry(id);
    expect(await ending()).toEqual(expected);
  });

  test('nodes in one thread cannot deadlock, whatever order they are written in', async () => {
    const node = (after) => ({ agent: 'echo', input: 1, thread: 'shared', after });
    const body = { tasks: { second: node(['first']), first: node() } };
    const answer = await flows.api.http('POST', '/v1/graphs', { body, headers: { prefer: 'wait=60' } });
    expect([answer.status, answer.body.output]).toEqual([200, { second: 1, first: 1 }]);
  });

  const echo = (...after) => ({ agent: 'echo', after });
  test.each([
    [{ tasks: { x: echo('a'), a: echo('b'), b: echo('c'), c: echo('a') } }, /cycle: a → b → c → a/],
    [{ tasks: { a: echo('a') } }, /cycle: a → a/],
    [
      { tasks: { fetch: echo(), b: echo('fetsh') } },
      /tasks.b.after: there is no task "fetsh". Did you mean "fetch"/,
    ],
    [{ tasks: { a: echo('constructor') } }, /there is no task "constructor"/],
    [{ tasks: { a: echo(), b: { agent: 'typed' } } }, /tasks.b.input.rows: is required/],
    [{ tasks: {} }, /1 to 1000 tasks/],
    [{ tasks: { a: echo(), b: echo() }, budget: { tasks: 2 } }, /over its budget/],
  ])('%j is refused, and stores nothing', async (graph, message) => {
    await expect(flows.client.submitGraph({ ...graph, tenant: 'refused' })).rejects.toThrow(message);
    expect((await flows.client.list({ tenant: 'refused' })).items).toEqual([]);
  });
}
