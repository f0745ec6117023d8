import { startBridge } from '../support/bridge.js';
import { launchBrowser } from '../support/browser.js';
import { linesOf, say } from '../support/chat-page.js';
import { openConsole } from '../support/console.js';
import { DiscordServer } from '../support/discord-server.mjs';
import { ModelServer } from '../support/model-server.mjs';
import { latch } from '../support/models.js';
import { until } from '../support/process.mjs';
import { ROOM_AGENTS } from '../support/rooms.js';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';
import { Terminal } from '../support/terminal.js';

const ROOM = 'lounge';
/** By priority. The supervisor dies when the first three have spoken, and the others' models are still at work. */
const EARLY = ['Professor Byte', 'Synthia', 'HexMage'];
const LATE = ['Krait', 'Bureaucrat-9000', 'Lumen'];

describeWith(['postgres', 'redis', 'chromium', 'tmux'], 'one room in three front ends', () => {
  let stack, model, discord, browser, api, terminal, page;

  beforeAll(async () => {
    stack = await Stack.create(['postgres', 'redis']);
    [model, discord, browser] = await Promise.all([
      ModelServer.start(),
      DiscordServer.start(),
      launchBrowser(),
    ]);
    api = await stack.supervisor({ env: model.variables() });
    await stack.worker(api, ROOM_AGENTS, {}, { builtins: true });

    terminal = await Terminal.open(stack, ['chat', '--name', 'Ada'], {
      env: { GODMODE_URL: api.url },
      columns: 160,
    });
    await terminal.shows('You are Ada in lounge');
    const { personas } = await api.client.rooms.get(ROOM);
    await api.client.rooms.put(ROOM, { personas, roundEvery: null, maxDelay: 200 });
    await startBridge(stack, api, discord, ROOM).ready();
    ({ page } = await openConsole(browser, api.url, { path: `/rooms/${ROOM}?username=Grace` }));
    await page.getByPlaceholder('Message as Grace').waitFor();
  });

  afterAll(async () => {
    await browser?.close();
    await stack.stop();
    await Promise.all([model.stop(), discord.stop()]);
  });

  const lineOf = (name, content) => `${name}: ${content}`;

  async function stored() {
    const { items } = await api.client.rooms.history(ROOM, { limit: 1000 });
    return items.map(({ sender, content }) => lineOf(sender, content));
  }

  async function inTerminal() {
    const rows = (await terminal.text()).matchAll(/^\d\d:\d\d (?:<(.+?)>|(.+?):) (.*)$/gm);
    return [...rows].map(([, person, persona, content]) => lineOf(person ?? persona, content));
  }

  const inBrowser = () => linesOf(page);

  const inDiscord = () =>
    discord.lines().map(({ name, content }) => lineOf(name.replace(' (guest)', ''), content));

  const allShow = (line) =>
    until(async () =>
      [await inTerminal(), await inBrowser(), inDiscord()].every((lines) => lines.includes(line)),
    );

  test('all show the same conversation, though the supervisor is killed in the middle of a round', async () => {
    const restarted = latch();
    model.answer = async ({ system, prompt }) => {
      const name = /^You are (.+)\.\n/.exec(system)?.[1];
      if (!name) return JSON.stringify({ summary: 'They talked.', facts: [] });
      if (LATE.includes(name)) await restarted;
      const [, question] = [...prompt.matchAll(/^\[(?:Ada|Grace|Linus)\]: .*(Q\d)/gm)].at(-1);
      return `My answer to ${question}.`;
    };
    const answers = (names, question) => names.map((name) => lineOf(name, `My answer to ${question}.`));
    const opening = `${[...EARLY, ...LATE].join(', ')}: Q1, are <b>tabs</b> better, @everyone?`;

    await terminal.enter(opening);
    await allShow('HexMage: My answer to Q1.');
    await until(() => model.active === LATE.length);
    await api.process.stop('SIGKILL');

    await terminal.shows('Reconnecting');
    await terminal.enter('Q2 from the terminal');
    await say(page, 'Q3 from the browser');
    discord.say('Linus', 'Q4 from Discord');
    api = await stack.supervisor({ port: api.port, env: model.variables() });
    restarted.open();

    const meanwhile = ['Ada: Q2 from the terminal', 'Grace: Q3 from the browser', 'Linus: Q4 from Discord'];
    for (const line of [...meanwhile, 'Lumen: My answer to Q1.']) await allShow(line);
    discord.say('Linus', 'Krait, Q5: the last word?');
    await allShow('Krait: My answer to Q5.');
    await api.client.rooms.pause(ROOM);
    // Each front end shows lines in order, so after this one no repeat is still to come.
    await say(page, 'Good night');
    await allShow('Grace: Good night');

    const conversation = await stored();
    expect(conversation.slice(0, 4)).toEqual([lineOf('Ada', opening), ...answers(EARLY, 'Q1')]);
    expect(conversation.filter((line) => line.endsWith('Q1.'))).toEqual(answers([...EARLY, ...LATE], 'Q1'));
    expect(conversation.filter((line) => line.includes(' from ')).sort()).toEqual(meanwhile);
    expect(await inTerminal()).toEqual(conversation);
    expect(await inBrowser()).toEqual(conversation);

    // Discord shows a member's own line where it was written, which may be before the room could take it.
    const isRelayed = (line) => !line.startsWith('Linus:');
    expect(inDiscord().filter(isRelayed)).toEqual(conversation.filter(isRelayed));
    expect(inDiscord().sort()).toEqual(conversation.toSorted());
    expect(discord.pings).toEqual([]);
    expect(discord.gateway.identifies).toBe(1);
  });
});
