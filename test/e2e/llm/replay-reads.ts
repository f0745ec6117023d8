// What a replay fetches anew, and does not take from the record: memories, artifacts and claims.
export function replayReads(flows) {
  test('a divergence that follows from a forgotten memory names that cause', async () => {
    const { client, api } = flows;
    const { id } = await client.memories.remember('flow', { content: 'Ada owes for the walrus' });
    const task = await flows.submit(`
      const found = await ctx.memory.recall('debts', { query: 'walrus' });
      for (const { id } of found) await ctx.step('bill ' + id, () => mark('bill'));
      await ctx.waitFor('go');
      await ctx.step('close', () => mark('close'))`);
    await api.reasonIs(task, 'signal');
    await client.memories.forget('flow', { ids: [id] });
    await client.signal(task.id, 'go');
    const { message } = await api.reasonIs(task, 'diverged');
    expect(message).toContain(`"bill ${id}"`);
    expect(message).toContain('A memory that "debts" recalled has since been forgotten.');
    expect(task.marks()).toEqual(['bill']);
  });

  test("an undo's replay reads its origin's memories and artifacts, and takes no claim", async () => {
    const { client, api } = flows;
    await client.memories.remember('flow', { content: 'Bo likes narwhals', subject: 'bo' });
    const code = `
        const textOf = async (name) => (await (await ctx.artifacts.get(name)).toArray()).join('');
        await ctx.claim('mine', ctx.task.id);
        await ctx.artifacts.put('before', 'one');
        const [{ content }] = await ctx.memory.recall('likes', { query: 'narwhals' });
        const before = await textOf('before');
        await ctx.step('pay', () => 9, {
          undo: async () => { mark([content, before, await textOf('after')]); await at(input.gate) },
        });
        await ctx.artifacts.put('after', 'two');
        await ctx.waitFor('go')`;
    const task = await flows.submit(code, { subject: 'bo' });
    await api.reasonIs(task, 'signal');
    await client.cancel(task.id);
    const undo = { id: (await task.end()).undo.taskId };
    await api.logged(undo, 'waiting');
    await expect(client.claims.get(task.id)).rejects.toMatchObject({ code: 'not_found' });
    task.open();
    expect([(await client.wait(undo.id)).state, task.marks()]).toEqual([
      'succeeded',
      ['Bo likes narwhals,one,two'],
    ]);
  });
}
