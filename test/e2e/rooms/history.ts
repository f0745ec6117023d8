import { text } from 'node:stream/consumers';
import { until } from '../../support/process.mjs';

const upTo = (last, first = 1) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const seqsOf = (messages) => messages.map(({ seq }) => seq);

export function historyTests(stage) {
  let room;
  beforeAll(async () => {
    room = await stage.open({ personas: [] });
    await Promise.all(upTo(250).map((number) => room.say(`Line ${number}\0 \ud83d`)));
  });

  test('a welcome has the last 100, and a cursor brings all that came after it', async () => {
    const [welcome] = await room.socket({ username: 'Bea' }).got('welcome');
    expect(welcome).toMatchObject({
      user_id: expect.any(String),
      username: 'Bea',
      status: { people: ['Bea'] },
    });
    expect(seqsOf(welcome.history)).toEqual(upTo(250, 151));
    expect(welcome.history[0]).toMatchObject({
      sender_name: 'Ada',
      role: 'user',
      timestamp: expect.any(String),
    });

    const back = room.socket({ cursor: 20 });
    const rest = await back.got('message', 130);
    expect(seqsOf([...back.all('welcome')[0].history, ...rest])).toEqual(upTo(250, 21));
  });

  test('it is paged either way, and exported whole', async () => {
    const { rooms } = stage.api.client;
    const newest = await rooms.history(room.name, { order: 'newest', limit: 200 });
    const older = await rooms.history(room.name, { order: 'newest', cursor: newest.next });
    expect(seqsOf([...newest.items, ...older.items])).toEqual(upTo(250).reverse());
    expect(older.next).toBeNull();

    const lines = (await text(await rooms.export(room.name))).trimEnd().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toEqual(await room.history());
    expect(JSON.parse(lines[0]).content).toMatch(/^Line \d+\0 \ud83d$/);
  });

  test('those who join while others talk miss nothing and get nothing twice', async () => {
    const busy = await stage.open({ personas: [] });
    const sockets = [];
    for (const number of upTo(40)) {
      if (number % 4 === 0) sockets.push(busy.socket({ cursor: 0 }));
      await busy.say(`Line ${number}`);
    }
    for (const socket of sockets) {
      const heard = () => [...socket.all('welcome')[0].history, ...socket.all('message')];
      await until(() => heard().at(-1).seq === 40);
      expect(seqsOf(heard())).toEqual(upTo(40));
    }
  });

  test("a repeat from one sender is stored once, and another's same id is not a repeat", async () => {
    const quiet = await stage.open({ personas: [] });
    const first = await quiet.say('Once', { clientId: '1' });
    expect(await quiet.say('Once', { clientId: '1' })).toEqual(first);
    await quiet.say('Once', { clientId: '1', username: 'Bea' });
    expect(await quiet.after(2)).toEqual(['Ada: Once', 'Bea: Once']);
  });

  test('new settings keep the history; deleting the room removes it and sends its people away', async () => {
    const doomed = await stage.open({ personas: [] });
    await doomed.say('Remember me');
    const socket = doomed.socket();
    await socket.got('welcome');
    expect(await doomed.put({ topic: 'Changed' })).toMatchObject({ seq: 1 });
    await until(() => socket.all('status').at(-1).topic === 'Changed');

    await stage.api.client.rooms.delete(doomed.name);
    expect(await socket.closed).toBe(4404);
    expect(await doomed.put()).toMatchObject({ seq: 0 });
    expect(await doomed.history()).toEqual([]);
  });
}
