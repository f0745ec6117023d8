import { until } from '../../support/process.mjs';
import { RawSocket } from '../../support/rooms.js';
import { apiAt } from '../../support/stack.js';

export function socketTests(stage) {
  test('a bad frame gets an error, and the socket stays open', async () => {
    const room = await stage.open({ personas: [] });
    const socket = room.socket({ username: 'Ada' });
    await socket.got('welcome');
    const bad = [
      ['hello', 'must be JSON'],
      ['', 'must be JSON'],
      ['null', 'must be "chat", "ping" or "status"'],
      [{ type: 'dance' }, 'must be "chat", "ping" or "status"'],
      [{ type: 'chat' }, 'content: must be text'],
      [{ type: 'chat', content: ' \u200b\n' }, 'content: must not be empty'],
      [{ type: 'chat', content: 'a'.repeat(8001) }, 'at most 8000 characters'],
      [{ type: 'chat', content: 'a'.repeat(2_000_000) }, 'at most 8000 characters'],
    ];
    for (const [frame] of bad) socket.send(frame);
    socket.send({ type: 'ping' });
    socket.send({ type: 'chat', content: 'é'.repeat(8000), client_id: 'mine', role: 'system' });

    expect(await socket.got('ack')).toEqual([{ client_id: 'mine', seq: 1 }]);
    expect(socket.all('error')).toEqual(
      bad.map(([, message]) => ({ code: 'invalid_request', message: expect.stringContaining(message) })),
    );
    expect(socket.all('pong')).toHaveLength(1);
    expect(await socket.got('message')).toMatchObject([{ sender_name: 'Ada', role: 'user' }]);
  });

  test.each(['HexMage', 'hex_mage', 'НехМаgе', 'Hex\u200bMáge', 'ＨｅｘＭａｇｅ', 'SYSTEM', '[HexMage]'])(
    'nobody can take the name %s',
    async (username) => {
      const room = await stage.open({ personas: ['hexmage'] });
      const socket = room.socket({ username });
      expect(await socket.closed).toBe(4400);
      expect(socket.frames).toMatchObject([{ type: 'error', data: { message: /^username/ } }]);
      await expect(room.say('It is I', { username })).rejects.toMatchObject({ status: 400 });
    },
  );

  test('a wrong room or cursor is named in a frame', async () => {
    const nowhere = new RawSocket(stage.api, 'nowhere');
    expect(await nowhere.closed).toBe(4404);
    expect(nowhere.all('error')[0].message).toContain('no room "nowhere"');
    const early = (await stage.open({ personas: [] })).socket({ cursor: 7 });
    expect(await early.closed).toBe(4400);
    expect(early.all('error')[0].message).toBe('cursor: the latest message is 0, not 7');
  });

  test('one who floods is slowed, loses nothing, and does not hold the others up', async () => {
    const room = await stage.open({ personas: [] });
    const [flooder, ada] = [await room.join('Flo'), await room.join('Ada')];
    const lines = Array.from({ length: 80 }, (_, index) => `Line ${index}`);
    const flood = Promise.all(lines.map((line) => flooder.say(line)));
    await until(() => ada.heard.length > 0);
    expect(await ada.say('Excuse me')).toBeLessThan(80);
    await flood;

    const stored = (await room.history()).filter(({ sender }) => sender === 'Flo');
    expect(stored.map(({ content }) => content)).toEqual(lines);
    expect(Date.parse(stored.at(-1).createdAt) - Date.parse(stored[0].createdAt)).toBeGreaterThan(1500);
  });

  test('one who stops reading is dropped, and the others go on', async () => {
    const room = await stage.open({ personas: [] });
    const deaf = room.socket({ username: 'Deaf' });
    await deaf.got('welcome');
    deaf.socket.pause();
    const ada = await room.join('Ada');
    // Each takes six bytes in JSON, which fills the system's buffers sooner.
    const content = `a${'\x01'.repeat(7999)}`;
    let sent = 0;
    while ((await room.status()).people.includes('Deaf')) {
      await Promise.all(Array.from({ length: 10 }, () => room.say(content)));
      expect((sent += 10)).toBeLessThan(1000);
    }
    await until(() => ada.heard.length === sent);
  });

  test('a key that is bound to a room reaches that room only, until it is revoked', async () => {
    const { http, url } = stage.api;
    const triggers = [{ words: ['help'], task: { agent: 'echo', input: { secret: 1 } } }];
    const [own, other] = [await stage.open({ personas: [], triggers }), await stage.open({ personas: [] })];
    const make = async (scopes) =>
      (await http('POST', '/v1/keys', { body: { name: 'guest', scopes, room: own.name } })).body;
    const [{ id, key }, reader] = [await make(['read', 'submit']), await make(['read'])];

    const guest = apiAt(url, key);
    expect(await guest.client.rooms.post(own.name, { content: 'Hi' })).toMatchObject({ sender: 'guest' });
    expect(await guest.client.rooms.get(own.name)).toMatchObject({ triggers: [] });
    const elsewhere = ['', '/status', '/messages', '/export'].map((rest) => `/v1/rooms/${other.name}${rest}`);
    for (const path of [...elsewhere, '/v1/rooms', `/v1/channels/rooms.${own.name}/messages`]) {
      expect([path, (await guest.http('GET', path)).status]).toEqual([path, 403]);
    }
    expect(await other.socket({}, { key }).refusedWith()).toBe(403);

    const listener = own.socket({}, { key: reader.key });
    await listener.got('welcome');
    listener.send({ type: 'chat', content: 'May I?' });
    expect(await listener.got('error')).toMatchObject([{ code: 'forbidden' }]);

    const socket = own.socket({ token: key }, { key: null });
    await socket.got('welcome');
    await http('DELETE', `/v1/keys/${id}`);
    expect(await socket.closed).toBe(1006);
  });

  test("another tenant's room of the same name is another room", async () => {
    const room = await stage.open({ personas: [] });
    await room.say('Ours');
    expect(await room.socket({ tenant: 'acme' }).closed).toBe(4404);
    await room.put({ tenant: 'acme' });
    expect(await room.socket({ tenant: 'acme' }).got('welcome')).toMatchObject([{ history: [] }]);
  });
}
