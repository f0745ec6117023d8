import { randomUUID } from 'node:crypto';
import { contentsOf, daysAgo } from './agents.js';

export function storeTests(world) {
  let tenant;
  beforeEach(() => (tenant = randomUUID()));

  const memories = () => world.api.client.memories;
  const asRequest = (memory) => (typeof memory === 'string' ? { content: memory } : memory);
  const remember = (all, agent = 'clerk') => memories().rememberAll(agent, all.map(asRequest), { tenant });
  const search = (query, more = {}, agent = 'clerk') =>
    memories().search(agent, { query, ...more }, { tenant });
  const found = async (...given) => contentsOf(await search(...given));
  const listed = async (agent = 'clerk') =>
    contentsOf((await memories().list(agent, { tenant, order: 'oldest' })).items);
  const post = (path, body) =>
    world.api.http('POST', `/v1/agents/clerk/memories${path}`, { body: { tenant, ...body } });

  test('a memory is stored as it was given, and is found at once', async () => {
    const content = 'Ada keeps bees \0 \ud83d';
    const { status, body } = await post('', {
      content,
      kind: 'observation',
      importance: 0.9,
      subject: 'ada',
    });
    expect(status).toBe(201);
    expect(body).toMatchObject({
      content,
      kind: 'observation',
      importance: 0.9,
      subject: 'ada',
      agent: 'clerk',
    });
    expect((await post('/search', { query: 'bee' })).body.items).toMatchObject([{ id: body.id, content }]);
    expect(
      (await world.api.http('GET', `/v1/agents/clerk/memories/${body.id}?tenant=${tenant}`)).body,
    ).toEqual(body);
  });

  test('words are found in other forms and in any script', async () => {
    const cases = {
      'When did she buy it?': 'She bought a kayak',
      allergies: 'He is allergic to shellfish',
      'CAFE zoe': 'Meet at Zoë’s café',
      上海: '我明天要去上海出差',
      猫の名前は何ですか: '私の猫はタマです',
      ラーメン: '昨日らーめんではなくﾗｰﾒﾝを食べた',
      서울: '저는 서울에서 삽니다',
      กาแฟ: 'ฉันชอบดื่มกาแฟตอนเช้า',
      кошка: 'Я живу с двумя кошками',
      كتاب: 'قرأت الكتاب أمس',
      लड़का: 'लड़कों ने खेला',
      iphone: '新しいiPhoneを買った',
      'the who': 'The Who',
    };
    await remember(Object.values(cases));
    for (const [query, content] of Object.entries(cases))
      expect([query, (await found(query))[0]]).toEqual([query, content]);
  });

  test('relevance comes first, and then importance and age', async () => {
    await remember([
      { content: 'The spare key is under the blue pot', importance: 0, createdAt: daysAgo(2000) },
      ...Array.from({ length: 200 }, (_, n) => ({
        content: `Key account number ${n} was renewed`,
        importance: 1,
      })),
      { content: 'Tea with lemon', importance: 0.9 },
      { content: 'Tea with honey', importance: 0.5 },
      { content: 'Tea with sugar', importance: 0.5, createdAt: daysAgo(400) },
    ]);
    expect((await found('where is the spare key'))[0]).toBe('The spare key is under the blue pot');
    expect(await found('tea')).toEqual(['Tea with lemon', 'Tea with honey', 'Tea with sugar']);
  });

  test('a repeated fact is merged, and a repeated request is stored once', async () => {
    const [first] = await remember([{ content: 'Ada likes tea.', importance: 0.2 }]);
    const again = await remember([{ content: 'ada  likes tea', importance: 0.8 }, 'Ada likes tea']);
    expect(again).toMatchObject([{ id: first.id, importance: 0.8 }, { id: first.id }]);

    const observe = (idempotencyKey) =>
      memories().remember('clerk', { content: 'It rang', kind: 'observation' }, { tenant, idempotencyKey });
    await Promise.all([observe('a'), observe('a'), observe('b')]);
    expect(await listed()).toEqual(['Ada likes tea.', 'It rang', 'It rang']);
  });

  test('a full collection drops the least valuable, and recall refreshes a memory', async () => {
    await remember(
      [
        { content: 'recalled', importance: 0.5, createdAt: daysAgo(100) },
        { content: 'faded', importance: 0.9, createdAt: daysAgo(90) },
        { content: 'trivial', importance: 0.1 },
      ],
      'small',
    );
    await search('recalled', {}, 'small');
    await search('faded', { refresh: false }, 'small');
    await remember(['new'], 'small');
    expect(await listed('small')).toEqual(['recalled', 'trivial', 'new']);
    await remember(['newer'], 'small');
    expect(await listed('small')).toEqual(['recalled', 'new', 'newer']);
    expect(await found('faded trivial', {}, 'small')).toEqual([]);
  });

  test("a subject's memory is found among many better matches about others", async () => {
    const others = Array.from({ length: 600 }, (_, n) => ({ content: 'invoice', subject: `other-${n}` }));
    await remember([
      { content: 'Her invoice goes to the head office in Bergen', subject: 'ada' },
      ...others,
      'invoice rules',
    ]);
    expect(await found('invoice', { subject: 'ada' })).toEqual([
      'Her invoice goes to the head office in Bergen',
    ]);
  });

  test('tenants and agents share nothing', async () => {
    await remember(['a secret']);
    expect(await found('secret', {}, 'other')).toEqual([]);
    expect(await memories().search('clerk', { query: 'secret' }, { tenant: 'stranger' })).toEqual([]);
  });

  test('forgetting takes what was made from a memory, and what it was made from', async () => {
    const [message, fact, taskId] = [randomUUID(), randomUUID(), randomUUID()];
    const onThread = { thread: 't', taskId };
    await remember([
      { id: message, kind: 'message', content: 'My pin is 4711, and I like jazz', ...onThread },
      { kind: 'message', content: 'So your pin is 4711', ...onThread },
      { id: fact, content: 'The pin is 4711', madeFrom: [message] },
      { content: 'Likes jazz', madeFrom: [message] },
      { kind: 'summary', content: 'Told of the pin 4711', thread: 't', madeFrom: [randomUUID()] },
      { kind: 'summary', content: 'Knew the pin 4711', thread: 'u', madeFrom: [fact] },
      { kind: 'summary', content: 'Unrelated', thread: 'v', madeFrom: [randomUUID()] },
    ]);
    const path = `/v1/agents/clerk/memories/${fact}?tenant=${tenant}`;
    expect((await world.api.http('DELETE', path)).body).toEqual({ count: 5 });
    expect(await listed()).toEqual(['Likes jazz', 'Unrelated']);
    expect(await found('pin 4711')).toEqual([]);
    expect((await world.api.http('DELETE', path)).status).toBe(404);
  });

  test('erasing a subject reaches every agent, and no other subject or tenant', async () => {
    await remember(Array.from({ length: 700 }, (_, n) => ({ content: `note ${n}`, subject: 'ada' })));
    await remember([{ content: 'note of Bo', subject: 'bo' }]);
    await remember([{ content: 'note', subject: 'ada' }], 'other');
    await remember([{ content: 'note', subject: 'ada' }], '_shared');
    await memories().remember('clerk', { content: 'note', subject: 'ada' }, { tenant: `${tenant} too` });

    expect(await memories().erase('ada', { tenant })).toBe(702);
    expect(await found('note')).toEqual(['note of Bo']);
    expect(await found('note', {}, 'other')).toEqual([]);
    expect((await memories().list('clerk', { tenant: `${tenant} too` })).items).toHaveLength(1);
  });

  test('loading a changed document replaces the chunks that changed', async () => {
    const load = (days) =>
      memories().load(
        '_shared',
        { source: 'faq.md', text: `# Refunds\nWithin ${days} days.\n# Hours\nNine to five.` },
        { tenant },
      );
    expect(await load(30)).toEqual({ chunks: 2, added: 2, removed: 0 });
    expect(await load(14)).toEqual({ chunks: 2, added: 1, removed: 1 });
    expect(await search('refund')).toMatchObject([
      { content: 'Refunds\n\nWithin 14 days.', source: 'faq.md', agent: '_shared' },
    ]);
    expect(await found('refund', { knowledge: false })).toEqual([]);
    expect(await found('refund', {}, 'private')).toEqual([]);
  });

  test('lists are paged in both directions', async () => {
    await remember(['a', 'b', 'c']);
    for (const [order, pages] of [
      ['newest', 'cb,a'],
      ['oldest', 'ab,c'],
    ]) {
      const first = await memories().list('clerk', { tenant, order, limit: 2 });
      const second = await memories().list('clerk', { tenant, order, limit: 2, cursor: first.next });
      expect([first, second].map(({ items }) => contentsOf(items).join('')).join()).toBe(pages);
      expect(second.next).toBeNull();
    }
  });

  test('bad input is refused by name, or finds nothing, and harms nothing', async () => {
    await remember(['kept']);
    const refused = [
      ['', { content: ' \n' }, /content: must not be empty/],
      ['', { content: 'x'.repeat(16_385) }, /content: must be at most 16384/],
      ['', { content: 'x', importance: 1.1 }, /importance: must be a number from 0 to 1/],
      ['', { content: 'x', subject: 'a\0' }, /subject/],
      ['', { content: 'x', colour: 'red' }, /colour/],
      ['/batch', { memories: [{ content: 'fine' }, { content: '' }] }, /memories\[1\].content/],
      ['/documents', { source: 'a.bin', text: 'PK\0\0' }, /binary/],
      ['/forget', {}, /give "id"/],
      ['/search', { query: 'x', limit: 0 }, /limit/],
    ];
    for (const [path, body, detail] of refused) {
      expect((await post(path, body)).body).toMatchObject({
        status: 400,
        detail: expect.stringMatching(detail),
      });
    }
    for (const query of ['', '?!* & | ( "', "'; --", '\0\ud800', '%_\\'])
      expect(await found(query)).toEqual([]);
    expect((await world.api.http('DELETE', '/v1/memories')).status).toBe(400);
    await expect(remember(['x'], 'clerc')).rejects.toThrow('Did you mean "clerk"?');
    expect(await memories().forget('clerk', { ids: [] }, { tenant })).toBe(0);
    expect(await listed()).toEqual(['kept']);
  });
}
