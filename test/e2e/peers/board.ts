export function boardTests(peers) {
  test('a write with a stale ETag is 412, and a version is never used again', async () => {
    const { tenant, client } = peers.tenant();
    const http = (method, headers, body) =>
      peers.api.http(method, `/v1/board/plan?tenant=${tenant}`, { headers, body });
    const put = async (headers, value) => (await http('PUT', headers, { value })).status;

    expect([await put({ 'if-match': '*' }, 0), await put({ 'if-none-match': '*' }, 'a')]).toEqual([412, 200]);
    const etag = (await http('GET')).headers.get('etag');
    expect([await put({ 'if-match': etag }, 'b'), await put({ 'if-match': etag }, 'c')]).toEqual([200, 412]);
    expect([
      await put({ 'if-none-match': '*' }, 0),
      await put({ 'if-match': 'soon' }, 0),
      await put({}),
    ]).toEqual([412, 400, 400]);
    expect((await client.board.list()).items).toMatchObject([
      { key: 'plan', value: 'b', version: 2, from: 'admin' },
    ]);

    await client.board.delete('plan');
    expect([(await http('GET')).status, (await client.board.put('plan', null)).version]).toEqual([404, 4]);
    expect(await peers.tenant().client.board.get('plan')).toBeUndefined();
  });

  test('concurrent updates lose no write, and each change is published in order', async () => {
    const { finish, settled } = peers.tenant();
    const add = `return ctx.board.update('add', 'watched.count', (count = 0) => count + 1)`;
    const tasks = await Promise.all(
      Array.from({ length: 12 }, (_, n) => finish(add, { agent: n % 2 ? 'ann' : 'bob' })),
    );
    const counts = Array.from({ length: 12 }, (_, n) => n + 1);
    expect(tasks.map(({ output }) => output).sort((a, b) => a - b)).toEqual(counts);
    const read = await finish(
      `return [await ctx.board.get('a', 'watched.count'), typeof await ctx.board.get('b', 'unset')]`,
    );
    expect(read.output).toEqual([12, 'undefined']);

    const heard = (await settled()).filter(({ agent }) => agent === 'watcher');
    expect(heard.map(({ output }) => output)).toEqual(
      counts.map((value) => ({ key: 'watched.count', value })),
    );
  });

  test('an update that is repeated with its key is not merged in twice', async () => {
    const { client } = peers.tenant();
    const add = () => client.board.update('n', (n = 0) => n + 1, { idempotencyKey: 'once' });
    await add();
    expect([(await add()).value, (await client.board.get('n')).value]).toEqual([1, 1]);
  });

  test('a bad key or a huge value fails the step, and is not retried', async () => {
    const { finish } = peers.tenant();
    const options = { retry: { attempts: 3 } };
    expect(await finish(`await ctx.board.get('a', 'no spaces')`, options)).toMatchObject({
      attempt: 1,
      error: { code: 'invalid_input' },
    });
    const huge = await finish(`await ctx.board.update('a', 'big', () => 'x'.repeat(300_000))`, options);
    expect([huge.attempt, huge.error.code]).toEqual([1, 'too_large']);
  });
}
