import { once } from 'node:events';
import { defineAgent, FatalError } from 'godmode/sdk';
import { tryAgent } from 'godmode/testing';
import { z } from 'zod';

test('it runs start, the attempts and stop, and gives what the task said', async () => {
  const calls = [];
  const agent = defineAgent({
    name: 'flaky',
    input: z.object({ name: z.string().default('world') }),
    start: () => calls.push('start'),
    stop: () => calls.push('stop'),
    run({ name }, { task, log, emit }) {
      log(`attempt ${task.attempt}`);
      emit(`draft ${task.attempt}`);
      if (task.attempt === 1) throw new Error('not yet');
      return { name, at: new Date(0) };
    },
  });
  expect(await tryAgent(agent)).toMatchObject({
    state: 'succeeded',
    output: { name: 'world', at: '1970-01-01T00:00:00.000Z' },
    attempts: 2,
    logs: ['attempt 1', 'attempt 2'],
    text: 'draft 2',
  });
  expect(calls).toEqual(['start', 'stop']);
});

const untilAborted = (_input, { signal }) => once(signal, 'abort');

test.each([
  ['agent_error', 3, { run: () => Promise.reject(new Error('no')) }, {}],
  ['agent_error', 1, { run: () => Promise.reject(new FatalError('no')) }, {}],
  ['invalid_input', 1, { input: { type: 'string' }, run: () => 1 }, { input: 1 }],
  ['invalid_input', 1, { input: z.number().refine((n) => n % 2 === 0), run: () => 1 }, { input: 1 }],
  ['invalid_output', 1, { output: { type: 'string' }, run: () => 1 }, {}],
  ['timeout', 2, { run: untilAborted }, { timeout: 5, attempts: 2 }],
  ['cancelled', 1, { run: untilAborted }, { signal: AbortSignal.abort() }],
])('%s is a result, after %i attempts', async (code, attempts, definition, options) => {
  expect(await tryAgent({ name: 'a', ...definition }, options)).toMatchObject({ attempts, error: { code } });
});

test.each([
  ['a URL', z.url(), 'https://de.wikipedia.org/wiki/Köln?q=a|b', 'https://de.wikipedia.org/wiki/Köln?q=a|b'],
  ['trimmed text', z.string().trim().email().max(6), ' a@b.de ', 'a@b.de'],
  ['a pattern with flags', z.string().regex(/^abc$/i), 'ABC', 'ABC'],
  ['a coerced number', z.coerce.number().min(1), '2', 2],
  ['a fallback', z.number().catch(7), 'x', 7],
  ['a preprocessed value', z.preprocess(Number, z.number()), '2', 2],
])('the check at submit lets through %s, as zod does', async (_name, schema, given, parsed) => {
  const agent = { name: 'a', input: z.object({ value: schema }), output: schema, run: ({ value }) => value };
  expect(await tryAgent(agent, { input: { value: given } })).toMatchObject({ error: null, output: parsed });
});

test('a pattern that backtracks without end is interrupted', async () => {
  const agent = { name: 'a', input: { pattern: '^(\\w+\\s?)*$' }, run: () => 1 };
  expect((await tryAgent(agent, { input: `${'a'.repeat(60)}!` })).error.message).toMatch(
    /pattern is too slow/,
  );
});

test('a wrong definition and a hook that throws are thrown', async () => {
  const run = () => 1;
  await expect(tryAgent({ name: 'a', input: { id: z.string() }, run })).rejects.toThrow(/input: .*z\.object/);
  await expect(tryAgent({ name: 'a', timeout: 'soon', run })).rejects.toThrow(/not valid\. timeout:/);
  await expect(tryAgent({ name: 'a', run, start: () => Promise.reject(new Error('no')) })).rejects.toThrow(
    'start() threw: no',
  );
});
