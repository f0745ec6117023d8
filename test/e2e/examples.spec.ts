import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryAgent } from 'godmode/testing';
import profiler from '../../examples/csv-profiler.js';
import researcher from '../../examples/researcher.js';
import { until } from '../support/process.mjs';
import { apiAt, KEY, ROOT, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

describeWith(['python'], 'npm start', () => {
  let stack, started, api;

  beforeAll(async () => {
    stack = await Stack.create();
    started = stack.start(process.execPath, [join(ROOT, 'scripts/start.mjs')], { stopWith: 'SIGTERM' });
    const [, url] = await started.printed(/ready at (\S+)[^]*Ctrl-C/);
    api = apiAt(url);
  });
  afterAll(() => stack.stop());

  test('runs a task on each kind of agent, and prints the links and a curl line', () => {
    expect(started.stderr).toMatch(
      /✔ search succeeded.*\(persistent\)[^]*✔ csv-profiler succeeded.*\(dynamic\)/,
    );
    expect(started.stdout).toMatch(/"hits": \[\n[^]*"mean": 1134[^]*Console +http[^]*curl http/);
    expect(started.stdout).not.toContain(KEY);
  });

  test.each([
    ['haiku', 'rain'],
    ['researcher', { question: 'Why?' }],
  ])('with no model, the %s agent fails at once and names the variable to set', async (agent, input) => {
    expect(await api.finish({ agent, input })).toMatchObject({
      attempt: 1,
      error: { code: 'no_model', message: expect.stringContaining('GODMODE_MODEL') },
    });
  });

  test('the peers claim parcels, vote, and form a team', async () => {
    const { client } = api;
    for (const id of ['a', 'b', 'c', 'a']) await client.channels.publish('parcels.north', { id });
    await until(async () => (await client.list({ state: ['queued', 'running'] })).items.length === 0);
    const { value: counts } = await client.board.get('deliveries');
    expect(Object.values(counts).reduce((sum, count) => sum + count)).toBe(3);

    const input = { failingTests: 0, changedLines: 900, day: 'Tuesday' };
    expect(await client.run({ agent: 'release-vote', input })).toMatchObject({
      decision: 'yes',
      dissent: [{ from: 'size-reviewer', reason: 'It is too large to review.' }],
    });
    const crew = await client.run({
      agent: 'foreman',
      input: { skills: ['wiring', 'plumbing', 'painting'] },
    });
    expect(crew.estimates).toEqual([
      { from: 'fitter', data: { days: 5 } },
      { from: 'painter', data: { days: 3 } },
    ]);
  });

  test('the search agent keeps its index between tasks', async () => {
    await api.client.run({ agent: 'search', input: { add: [{ id: 'fjords', text: 'Slartibartfast' }] } });
    expect((await api.client.run({ needs: ['search'], input: { query: 'slarti' } })).hits).toEqual([
      'fjords',
    ]);
  });

  test('the glossary agent fans out, waits for approval, and merges what was approved', async () => {
    const task = await api.client.submit({ agent: 'glossary', input: { terms: ['thread', 'lease'] } });
    await api.reasonIs(task, 'approval');
    const [{ id, data }] = (await api.client.approvals()).items;
    expect(data).toMatchObject([
      { term: 'thread', pages: expect.arrayContaining([expect.any(String)]) },
      { term: 'lease' },
    ]);
    await api.client.decide(id, { approved: true, data: data.map(({ term }) => ({ term, pages: ['p'] })) });
    expect((await api.client.wait(task.id)).output).toEqual({
      published: true,
      terms: 2,
      file: 'glossary.txt',
    });
    expect((await api.http('GET', `/v1/tasks/${task.id}/artifacts/glossary.txt`)).text).toBe(
      'lease: p\nthread: p\n',
    );
  });

  test('the Python agent counts words, and refuses an empty text for good', async () => {
    expect(await api.client.run({ agent: 'word-count', input: { text: 'Été, été! It’s' } })).toEqual({
      words: 3,
      distinct: 2,
      commonest: { été: 2, 'it’s': 1 },
    });
    expect(await api.finish({ agent: 'word-count', input: { text: '' } })).toMatchObject({
      state: 'failed',
      attempt: 1,
    });
  });

  describeWith(['curl', 'jq'], 'the shell agent', () => {
    beforeAll(async () => {
      const script = readFileSync(join(ROOT, 'examples/publish.sh'), 'utf8');
      const yaml = script.match(/(?<=^# {3}).*/gm).join('\n');
      await stack.worker(api, stack.write({ 'publish.sh': script, 'publish.yaml': yaml }));
    });

    test('records a step, calls a child and waits for an approval, and keeps text as it is', async () => {
      const text = 'It\'s "$(exit 1)" \\n `x` %s';
      const task = await api.client.submit({ agent: 'publish', input: { text } });
      const { approvalId } = await api.reasonIs(task, 'approval');
      await api.client.decide(approvalId, { approved: true });
      const { output } = await api.client.wait(task.id);
      const steps = await api.stepsOf(task);
      expect(steps.map(({ name, kind }) => `${kind} ${name}`)).toEqual([
        'step date',
        'call count',
        'approval review',
      ]);
      expect(output).toEqual({ published: true, text, date: steps[0].output, words: steps[1].output.words });
      expect(steps[0].attempt).toBe(1);
    });

    test('fails with its child', async () => {
      expect((await api.finish({ agent: 'publish', input: { text: '' } })).error.code).toBe('child_failed');
    });
  });
});

describe('the CSV profiler', () => {
  const PROFILE = {
    rows: 2,
    columns: [
      { name: 'city', empty: 0, type: 'text', distinct: 2 },
      { name: 'rain', empty: 0, type: 'number', min: 18.5, max: 2250.5, mean: 1134.5 },
    ],
  };

  test.each([
    ['a clean file', 'city,rain\nBergen,2250.5\nCairo,18.5\n'],
    ['a BOM and CRLF', '\uFEFFcity,rain\r\nBergen,2250.5\r\nCairo,18.5'],
    ['semicolons and decimal commas', 'city;rain\nBergen;2.250,5\nCairo;18,5'],
    ['a Markdown fence and wide digits', '```csv\ncity,rain\nBergen,2250.5\nCairo,１８.5\n```'],
    ['tabs and spaces', 'city\t rain\nBergen\t 2250.5\nCairo \t18.5'],
    ['a title and empty rows', 'Rainfall, by city\n\ncity;rain\n;\nBergen;2250.5\n\nCairo;18.5\n;\n'],
    ['quoted thousands and a separator line', 'sep=,\ncity,rain,\nBergen,"2,250.5",\nCairo,18.5,'],
  ])('reads %s', async (_name, csv) => {
    expect((await tryAgent(profiler, { input: { csv } })).output).toEqual(PROFILE);
  });

  test.each([
    ['a;b\nx;1.250', /1\.250 can be read in two ways\. Set "decimal"/],
    ['a,b\n1,2\n3,4\n5,6,7', /Row 3 has more cells than the header/],
    ['a,b\nx,2\nTotal,2', /last row holds totals/],
    ['a,b\n"1,2', /Row 2 cannot be read/],
    ['\n', /empty/],
  ])('names what is wrong with %j', async (csv, message) => {
    const { attempts, error } = await tryAgent(profiler, { input: { csv } });
    expect([attempts, error.message]).toEqual([1, expect.stringMatching(message)]);
  });
});

test('the researcher searches, notes what it finds, and answers with its sources', async () => {
  const finding = { fact: 'A lease is 10 s', page: 'settings.md' };
  const answer = { answer: 'Its tasks run elsewhere.', findings: [finding] };
  const { output, logs, requests } = await tryAgent(researcher, {
    input: { question: 'What if a worker dies?' },
    children: { search: ({ query }) => ({ hits: [`${query} in settings.md`] }) },
    replies: [
      { toolCalls: [{ name: 'search', input: { query: 'lease' } }] },
      { toolCalls: [{ name: 'note', input: finding }] },
      { object: answer },
    ],
  });
  expect([output, logs]).toEqual([answer, ['A lease is 10 s (settings.md)']]);
  expect(requests[1].messages.at(-1).content).toContain('lease in settings.md');
});
