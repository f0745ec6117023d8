export function forks(flows) {
  test('a fork keeps the steps and files before its step, and runs the rest with its new input', async () => {
    const code = `
      const a = await ctx.step('a', () => { mark('a'); return input.n });
      await ctx.artifacts.put('notes.txt', 'kept');
      const b = await ctx.call('b', child('mark("b"); return input.n'));
      const c = await ctx.step('c', () => { mark('c'); return input.n });
      return [a, b, c, await ctx.step('d', async () => (await (await ctx.artifacts.get('notes.txt')).toArray()).join(''))]`;
    const origin = await flows.finish(code, { input: { n: 1 }, labels: { a: 'b' } });
    const fork = await flows.client.fork(origin.id, { fromStep: 'c', input: { ...origin.input, n: 2 } });
    expect(await flows.client.wait(fork.id)).toMatchObject({
      rootId: fork.id,
      labels: { a: 'b' },
      output: [1, 1, 2, 'kept'],
    });
    expect(origin.marks()).toEqual(['a', 'b', 'c', 'c']);

    await flows.client.wait((await flows.client.fork(origin.id, { fromStep: 'b' })).id);
    expect(origin.marks().slice(4)).toEqual(['b', 'c']);
    await expect(flows.client.fork(origin.id, { fromStep: 'cc' })).rejects.toThrow(
      /no step "cc". Did you mean "c"/,
    );
  });

  test('a child that is kept brings its files, also through a fork of a fork', async () => {
    const origin = await flows.finish(`
      const [{ id }] = await ctx.map('all', [child('mark("child"); await ctx.artifacts.put("f", "text")')]);
      return ctx.step('read', async () => (await (await ctx.artifacts.get('f', { taskId: id })).toArray()).join(''))`);
    const first = await flows.client.wait((await flows.client.fork(origin.id, { fromStep: 'read' })).id);
    const second = await flows.client.wait((await flows.client.fork(first.id, {})).id);
    expect([first.output, second.output, origin.marks()]).toEqual(['text', 'text', ['child']]);
  });

  test('a fork from a map that failed in part keeps the children that succeeded', async () => {
    const origin = await flows.finish(`
      const results = await ctx.map('all', [child('mark("good"); return 1'), child('mark("bad"); if (!exists(input.gate)) throw 1; return 2')]);
      return results.map(({ output }) => output)`);
    origin.open();
    const fork = await flows.client.wait((await flows.client.fork(origin.id, { fromStep: 'all' })).id);
    expect([origin.output, fork.output, origin.marks().sort()]).toEqual([
      [1, null],
      [1, 2],
      ['bad', 'bad', 'good'],
    ]);
  });
}
