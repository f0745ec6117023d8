import { latch } from '../support/models.js';
import { until } from '../support/process.mjs';
import { RoomStage, said } from '../support/rooms.js';
import { describeWith } from '../support/suites.js';

const SERVERS = ['postgres', 'redis'];

describeWith(SERVERS, 'a room on two replicas', () => {
  const stage = new RoomStage();
  beforeAll(() => stage.start(SERVERS, { replicas: 2 }));
  afterEach(() => stage.reset());
  afterAll(() => stage.stop());

  test('all see one order, one round runs at a time, and each trigger fires once', async () => {
    const triggers = [{ words: ['line'], task: { agent: 'echo' } }];
    const room = await stage.open({ personas: ['ann', 'bob'], triggers });
    const names = ['Ada', 'Bea', 'Cy', 'Dov'];
    const people = await Promise.all(names.map((name, index) => room.join(name, stage.replicas[index % 2])));
    expect((await room.status()).people).toEqual(names);
    await Promise.all(
      people.map(async (person) => {
        for (let number = 1; number <= 10; number++) await person.say(`line ${number}`);
      }),
    );
    const last = await people[0].say('The end');
    const tasksOf = async (duty) => (await room.tasks()).filter(({ labels }) => labels.duty === duty);
    await until(async () => (await tasksOf('speak')).at(-1).input.upTo >= last);

    const whole = await room.after(last + 2);
    for (const { heard } of people) {
      await until(() => heard.length >= whole.length);
      expect(said(heard)).toEqual(whole);
    }
    const turns = await tasksOf('speak');
    const replies = (await room.history()).filter(({ agent }) => agent);
    expect(replies.map(({ agent }) => agent)).toEqual(turns.map((_, index) => (index % 2 ? 'bob' : 'ann')));
    // Each round began after the one before had been shown.
    for (let index = 2; index < turns.length; index++) {
      expect(turns[index].createdAt >= replies[index - 1 - (index % 2)].createdAt).toBe(true);
    }
    expect(await tasksOf(undefined)).toHaveLength(40);
  });

  test('G1: every replica is killed in the middle of a round, and no line is lost or doubled', async () => {
    const room = await stage.open({ personas: ['ann', 'bob'] });
    const [ada, bea] = [await room.join('Ada'), await room.join('Bea', stage.replicas[1])];
    const bob = latch();
    stage.speak = async ({ name, lines }) => {
      if (name === 'Bob') await bob;
      return `I saw ${lines.length}.`;
    };
    await ada.say('Before');
    await until(() => bea.heard.length === 2 && room.turns().length === 2);

    for (const { process } of stage.replicas) await process.stop('SIGKILL');
    const meanwhile = ada.say('Meanwhile');
    await stage.stack.supervisor({ port: stage.replicas[1].port });
    await meanwhile;
    bob.open();

    const expected = ['Ada: Before', 'Ann: I saw 1.', 'Ada: Meanwhile', 'Bob: I saw 1.'];
    expected.push('Ann: I saw 4.', 'Bob: I saw 4.');
    expect(await room.after(6)).toEqual(expected);
    await until(() => ada.heard.length >= 6 && bea.heard.length >= 6);
    expect([said(ada.heard), said(bea.heard)]).toEqual([expected, expected]);
  });

  test('a missing model is no longer reported after a restart, which may have brought one', async () => {
    const room = await stage.open({ personas: ['lost'] });
    await room.say('One');
    await room.after(2);
    expect((await room.status()).notice).toContain('no chat model');

    const { client } = await stage.stack.supervisor();
    expect((await client.rooms.status(room.name)).notice).toBeNull();
  });
});
