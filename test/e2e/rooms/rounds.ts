import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_PERSONAS } from '../../../libs/protocol/src/room-names.js';
import { latch } from '../../support/models.js';
import { until } from '../../support/process.mjs';
import { ROOT } from '../../support/stack.js';

const BROKEN = { status: 400, error: { message: 'Out of order' } };

export function roundTests(stage) {
  test('replies are made at once, each by a task, and shown by priority after a typing sign', async () => {
    const room = await stage.open({ personas: ['bob', 'ann', 'shy'], maxDelay: 300 });
    const ann = latch();
    stage.speak = async ({ name }) => (name === 'Ann' ? ann.then(() => 'First.') : 'Second.');
    const socket = room.socket();
    await socket.got('welcome');
    await room.say('Hello');
    await until(async () => (await room.tasks()).some(({ state }) => state === 'succeeded'));
    await until(() => room.turns().length === 2);
    expect(await room.status()).toMatchObject({ seq: 1, typing: ['Ann'] });
    expect(await socket.got('typing')).toEqual([{ names: ['Ann'] }]);

    ann.open();
    expect(await room.after(3)).toEqual(['Ada: Hello', 'Ann: First.', 'Bob: Second.']);
    await until(() => socket.all('typing').at(-1).names.length === 0);
    const [question, , second] = await room.history();
    expect(Date.parse(second.createdAt) - Date.parse(question.createdAt)).toBeGreaterThan(2 * 300);
    expect((await room.tasks()).map(({ agent }) => agent)).toEqual(['ann', 'bob']);
  });

  test('one that is named speaks, whatever its chance, and a part of a word is no name', async () => {
    const room = await stage.open({ personas: ['bob', 'shy'] });
    await room.say('A vital question');
    await room.after(2);
    await room.say('And you, @VI?');
    expect((await room.after(5)).slice(1)).toEqual([
      'Bob: Bob here.',
      'Ada: And you, @VI?',
      'Bob: Bob here.',
      'Shy Violet: Shy Violet here.',
    ]);
  });

  test('a person is answered by one, even if nobody cares to speak', async () => {
    const room = await stage.open({ personas: ['shy', 'mute'] });
    await room.say('Anyone?');
    expect(await room.after(2)).toEqual(['Ada: Anyone?', expect.stringMatching(/ here\.$/)]);
  });

  test("one model's failure does not stop the round", async () => {
    const room = await stage.open({ personas: ['ann', 'lost', 'bob'] });
    stage.speak = ({ name }) => (name === 'Ann' ? BROKEN : 'Still here.');
    await room.say('Hello');
    expect(await room.after(2)).toEqual(['Ada: Hello', 'Bob: Still here.']);
  });

  test('when every speaker fails, the others are asked in turn, and then the room says so', async () => {
    const room = await stage.open({ personas: ['ann', 'shy', 'mute'] });
    stage.speak = ({ name }) => ({ Ann: BROKEN, Mute: '[Ann]: Not mine.' })[name] ?? 'I will.';
    await room.say('Who answers?');
    expect(await room.after(2)).toEqual(['Ada: Who answers?', 'Shy Violet: I will.']);

    stage.speak = () => BROKEN;
    await room.say('And now?');
    expect((await room.after(4)).at(-1)).toMatch(/^System: .* could not answer.*Out of order/);
  });

  test('messages that arrive during a round make one next round', async () => {
    const room = await stage.open({ personas: ['bob'] });
    const reply = latch();
    stage.speak = ({ lines }) => reply.then(() => `I saw ${lines.length}.`);
    await room.say('One');
    await until(() => room.turns().length === 1);
    for (const content of ['Two', 'Three', 'Four']) await room.say(content);
    reply.open();
    expect((await room.after(6)).slice(4)).toEqual(['Bob: I saw 1.', 'Bob: I saw 5.']);
    expect(room.turns()).toHaveLength(2);
  });

  test('timed rounds need somebody present, unless the room runs alone', async () => {
    const empty = await stage.open({ personas: ['bob'], roundEvery: 100 });
    await empty.socket({ present: 'false' }).got('welcome');
    const alone = await stage.open({ personas: ['bob'], roundEvery: 100, alone: true });
    const clock = async () => {
      const { seq } = await alone.status();
      await until(async () => (await alone.status()).seq >= seq + 3);
    };
    await clock();
    expect(await empty.history()).toEqual([]);

    const ada = await empty.join('Ada');
    await until(() => ada.heard.length >= 2);
    ada.close();
    await until(async () => (await empty.status()).peopleCount === 0);
    await clock();
    const left = await empty.after(2);
    await clock();
    expect(await empty.after(2)).toEqual(left);
    await stage.api.client.rooms.delete(alone.name);
  });

  test('a pause cancels the round, and its question is answered on resuming', async () => {
    const { rooms } = stage.api.client;
    const room = await stage.open({ personas: ['bob'] });
    stage.speak = ({ closed }) => closed;
    await room.say('Wait');
    await until(() => room.turns().length === 1);
    expect(await rooms.pause(room.name)).toMatchObject({ paused: true });
    await until(async () => (await room.tasks())[0].state === 'cancelled');
    await room.say('People still talk');

    stage.speak = () => 'Back.';
    await rooms.resume(room.name);
    expect(await room.after(3)).toEqual(['Ada: Wait', 'Ada: People still talk', 'Bob: Back.']);
  });

  test('one that was named, and cut off by a pause, answers on resuming', async () => {
    const { rooms } = stage.api.client;
    const room = await stage.open({ personas: ['bob', 'shy'] });
    stage.speak = ({ name, closed }) => (name === 'Bob' ? 'Me first.' : closed);
    await room.say('Vi?');
    await until(async () => (await room.history()).length === 2 && room.turns().length === 2);
    await rooms.pause(room.name);
    await until(async () => (await room.tasks())[1].state === 'cancelled');

    stage.speak = () => 'Back.';
    await rooms.resume(room.name);
    expect((await room.after(4)).slice(2)).toEqual(['Bob: Back.', 'Shy Violet: Back.']);
  });

  test('the six built-in personas each speak in a voice of their own', async () => {
    const room = await stage.open({ personas: DEFAULT_PERSONAS });
    await room.say('Professor Byte, HexMage, Synthia, Bureaucrat-9000, Lumen, Krait: hello');
    const names = ['Professor Byte', 'Synthia', 'HexMage', 'Krait', 'Bureaucrat-9000', 'Lumen'];
    expect((await room.after(7)).slice(1)).toEqual(names.map((name) => `${name}: ${name} here.`));
    for (const { system } of room.turns()) expect(system.match(/^## /gm)).toHaveLength(8);
  });

  test('the design review panel of the examples ends a round with its chair', async () => {
    const panel = ['review-architect', 'review-operator', 'review-security', 'review-chair'];
    const file = 'design-review.yaml';
    const folder = stage.stack.write({ [file]: readFileSync(join(ROOT, 'examples', file)) });
    const worker = await stage.stack.worker(stage.api, folder);
    await stage.api.online('review-chair');
    const room = await stage.open({ personas: panel });
    await room.say('Architect, SRE, Security and Chair: may we keep sessions in Redis?');
    const speakers = (await room.after(5)).map((line) => line.split(':')[0]);
    expect(speakers).toEqual(['Ada', 'Architect', 'Operator', 'Security', 'Chair']);
    await worker.stop();
  });

  test('outside a room, a persona answers as any agent with instructions does', async () => {
    stage.sumUp = ({ system, prompt }) => `${system.split('\n')[0]} ${prompt}`;
    expect(await stage.api.finish({ agent: 'ann', input: 'Hi' })).toMatchObject({
      output: 'You are Ann. Hi',
    });
  });

  test.each([
    [
      { personas: ['anne'] },
      422,
      'personas[0]: No agent named "anne" has been registered. Did you mean "ann"?',
    ],
    [{ personas: ['ann', 'echo'] }, 400, 'personas[1]: the agent "echo" has no `persona`'],
    [{ personas: ['ann', 'ann'] }, 400, 'must not name a persona twice'],
    [{ personas: [], budget: {} }, 400, 'budget: give "usd" or "tokens"'],
    [{ personas: [], triggers: [{ words: ['a'], task: { agent: 'eco' } }] }, 422, 'triggers[0].task.agent'],
    [{ personas: [], triggers: [{ words: ['a'], task: { agent: 'echo', input: 1 } }] }, 400, 'an object'],
  ])('a room of %j is refused', async (body, status, detail) => {
    const answer = await stage.api.http('PUT', '/v1/rooms/wrong', { body });
    expect(answer).toMatchObject({ status, body: { detail: expect.stringContaining(detail) } });
    expect((await stage.api.http('GET', '/v1/rooms/wrong')).status).toBe(404);
  });
}
