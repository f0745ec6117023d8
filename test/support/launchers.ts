// What a dynamic attempt does wherever it is launched: in a worker's runner, or in a Kubernetes Job.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { processesIn } from './alive.js';
import { until } from './process.mjs';
import { script, scriptedAgent } from './scripted.js';

const SHELL = `
name: shell
command: [sh, -c, 'read -r line; line=\${line#\\"}; eval "\${line%\\"}"']
stdout: text
sandbox: { env: [NAMED] }
`;

export const LAUNCHER_AGENTS = {
  'boxed.js': scriptedAgent({
    name: 'boxed',
    mode: 'dynamic',
    sandbox: { env: ['NAMED', 'GODMODE_SECRET'], files: ['data/*.csv'] },
  }),
  'data/a.csv': 'a,b',
  'data/private.txt': 'private',
  'shell.yaml': SHELL,
  'others.yaml': `
- { name: cat, command: [cat] }
- { name: chatty, command: [echo, hello] }
- { name: missing, command: [no-such-program] }
- { name: endless, command: [yes] }
- { name: hungry, command: [sh, -c, '(head -c 400000000 /dev/zero; sleep 600) | tail'], sandbox: { memory: 64MB } }`,
};

export const shell = (input, rest) => ({
  agent: 'shell',
  input,
  retry: { attempts: 2, backoff: 0 },
  ...rest,
});

/** All that a runner sees, unless its agent names more. The two keys are placeholders. */
export const SANDBOX_VARIABLES = [
  ...['ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL', 'GODMODE_URL', 'OPENAI_AGENTS_DISABLE_TRACING'],
  ...['OPENAI_API_BASE', 'OPENAI_API_KEY', 'OPENAI_BASE_URL', 'PWD', 'TMPDIR'],
];

/** `started` gives the API, the folder of `LAUNCHER_AGENTS`, and the URL that attempts get. NAMED must be "yes". */
export function behavesAsALauncher(started) {
  let api, folder, url;
  const run = (code) => api.client.run(script('boxed', code));
  beforeAll(() => {
    ({ api, folder, url } = started());
  });

  test('each attempt has a fresh process and scratch folder, and both are gone afterwards', async () => {
    const code = `
      const fs = require('fs');
      const found = fs.existsSync('note');
      fs.writeFileSync('note', '');
      state.count = (state.count ?? 0) + 1;
      return { scratch: process.cwd(), temporary: require('os').tmpdir(), found, count: state.count }`;
    const outputs = [await run(code), ...(await Promise.all([run(code), run(code), run(code)]))];
    expect(new Set(outputs.map(({ scratch }) => scratch)).size).toBe(4);
    for (const { scratch, ...rest } of outputs) {
      expect(rest).toEqual({ temporary: scratch, found: false, count: 1 });
      expect([processesIn(scratch), existsSync(scratch)]).toEqual([[], false]);
    }
  });

  test("it sees only the variables that it names, and never God Mode's own secrets", async () => {
    expect(await run('return Object.keys(process.env).sort()')).toEqual(
      [...SANDBOX_VARIABLES, 'NAMED'].sort(),
    );
  });

  test('it has steps, waits, children, logs, text and artifacts', async () => {
    const code = `
      const first = await ctx.step('first', () => ctx.task.attempt);
      await ctx.artifacts.put('note.txt', 'kept');
      const child = await ctx.call('child', { agent: 'cat', input: 'hello' });
      ctx.log('resumed');
      ctx.emit('text');
      return { first, child, attempt: ctx.task.attempt }`;
    const task = await api.finish(script('boxed', code));
    expect(task.output).toEqual({ first: 1, child: 'hello', attempt: task.attempt });
    expect((await api.http('GET', `/v1/tasks/${task.id}/artifacts/note.txt`)).text).toBe('kept');
    const said = (await api.eventsOf(task)).filter(({ type }) => type === 'log' || type === 'text');
    expect(said.map(({ data }) => data.message ?? data.text)).toEqual(['resumed', 'text']);
  });

  test('a parked task resumes with the steps that it had', async () => {
    const code = `
      const first = await ctx.step('first', () => ctx.task.attempt);
      return [first, (await ctx.waitFor('go')).value, ctx.task.attempt]`;
    const task = await api.client.submit(script('boxed', code));
    await api.reasonIs(task, 'signal');
    await api.client.signal(task.id, 'go', 'now');
    expect((await api.client.wait(task.id)).output).toEqual([1, 'now', 2]);
  });

  test('one that spins is stopped at its timeout', async () => {
    const task = await api.finish(script('boxed', 'for (;;);', { timeout: 300 }));
    expect(task.error).toMatchObject({ code: 'timeout' });
  });

  test('it gets a copy of the files that it names', async () => {
    expect(
      await run(
        'const fs = require("fs"); return [fs.readdirSync("data"), fs.readFileSync("data/a.csv", "utf8")]',
      ),
    ).toEqual([['a.csv'], 'a,b']);
  });

  test.each([
    [
      'read another file',
      () => `require('fs').readFileSync(${JSON.stringify(join(folder, 'data/private.txt'))})`,
    ],
    ['list the other scratch folders', () => 'require("fs").readdirSync("..")'],
    [
      'write outside its folder',
      () => `require('fs').writeFileSync(${JSON.stringify(join(folder, 'new'))}, '')`,
    ],
    ['start a process', () => 'require("child_process").execFileSync("true")'],
    ['start a thread', () => 'new (require("worker_threads").Worker)("", { eval: true })'],
  ])('it cannot %s', async (_name, code) => {
    await expect(run(code())).rejects.toThrow(/The sandbox refused/);
  });

  test("an attempt records its runner's CPU and peak memory", async () => {
    const code =
      'Buffer.alloc(1e8, 1); const from = process.cpuUsage(); while (process.cpuUsage(from).user < 2e5);';
    const [{ cpuMs, memoryBytes }] = await api.attemptsOf(await api.finish(script('boxed', code)));
    expect(cpuMs).toBeGreaterThanOrEqual(200);
    expect(memoryBytes).toBeGreaterThan(1e8);
    expect(memoryBytes).toBeLessThan(2.5e8);
  });

  test('cancel kills a runner that spins, and its usage is still recorded', async () => {
    const task = await api.client.submit(
      script('boxed', 'ctx.log("here", { scratch: process.cwd() }); for (;;);'),
    );
    const { scratch } = (await api.logged(task, 'here')).data.fields;
    expect(processesIn(scratch)).not.toEqual([]);
    await api.client.cancel(task.id);
    await until(async () => (await api.attemptsOf(task))[0].cpuMs > 0);
    expect([processesIn(scratch), existsSync(scratch)]).toEqual([[], false]);
  });

  describe('a command', () => {
    test('gets JSON on stdin and gives JSON on stdout', async () => {
      const input = { text: 'a\0 $(touch x) "😀"' };
      expect(await api.finish({ agent: 'cat', input })).toMatchObject({ mode: 'dynamic', output: input });
    });

    test("runs in its file's folder with its variables, and logs on stderr", async () => {
      const task = await api.finish(shell('echo working >&2; pwd; env'));
      const [cwd, ...lines] = task.output.trim().split('\n');
      const variables = Object.fromEntries(lines.map((line) => line.split('=')));
      expect(cwd).toBe(folder);
      expect(variables).toMatchObject({
        NAMED: 'yes',
        GODMODE_URL: url,
        TRACEPARENT: expect.stringContaining(task.traceId),
      });
      expect([variables.UNNAMED, variables.GODMODE_SECRET, existsSync(variables.TMPDIR)]).toEqual([
        undefined,
        undefined,
        false,
      ]);
      expect(variables.GODMODE_KEY).toContain(task.id);
      await api.logged(task, 'working');
    });

    test('has the end of its stdout in its error', async () => {
      const messageOf = async (code) => (await api.finish(shell(`${code}; exit 65`))).error.message;
      expect(await messageOf('echo no luck >&2; echo card declined')).toBe(
        'The command sh exited with code 65:\nno luck\nIts stdout:\ncard declined',
      );
      expect(await messageOf('seq 100000')).toMatch(/^.*65\.\nIts stdout:\n…[\d\n]{1993}\n100000$/);
    });

    test('fails if its stdout is not UTF-8', async () => {
      expect((await api.finish(shell('printf caf\\351'))).error).toMatchObject({
        code: 'invalid_output',
        message: expect.stringContaining('not UTF-8'),
      });
    });

    test('is retried when it fails, unless it exits with 65', async () => {
      expect(await api.finish(shell('echo no luck >&2; exit 3'))).toMatchObject({
        attempt: 2,
        error: { message: 'The command sh exited with code 3:\nno luck' },
      });
      expect(await api.finish(shell('exit 65'))).toMatchObject({ state: 'failed', attempt: 1 });
    });

    test.each([
      ['chatty', 'invalid_output', /not JSON.*stdout: text/],
      ['missing', 'agent_error', /no-such-program could not be started.*ENOENT/],
      ['endless', 'too_large', /4MB/],
      ['hungry', 'out_of_memory', /64MB/],
    ])('that is %s fails with %s', async (agent, code, message) => {
      const task = await api.finish({ agent, retry: { attempts: 1 } });
      expect(task.error).toMatchObject({ code, message: expect.stringMatching(message) });
    });
  });
}
