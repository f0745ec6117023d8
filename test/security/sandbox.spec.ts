// Every file, process and server that an attempt tries here is one that this test has made.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { isAlive, processesIn } from '../support/alive.js';
import { SANDBOX_VARIABLES } from '../support/launchers.js';
import { freePort, until } from '../support/process.mjs';
import { programs } from '../support/programs.mjs';
import { script, scriptedAgent } from '../support/scripted.js';
import { Stack } from '../support/stack.js';
import { describeWithNamespaces } from '../support/suites.js';

const SHELL = `
  import json, os, sys
  os.execvp('sh', ['sh', '-c', json.load(sys.stdin)])`.replace(/^ +/gm, '');
const FILES = ['data/**', 'way-out/*', 'way-out/secret.txt', '{..,data}/outside/*', '.godmode/*', '.env'];

const command = (name, sandbox) =>
  JSON.stringify({ name, command: ['python3', 'shell.py'], stdout: 'text', sandbox });

describeWithNamespaces(['python'], 'the sandbox', () => {
  let stack, api, project, outside, lent, bystander, bystanderUrl;
  const visits = [];

  // As `godmode dev .` has it, the hardest case: the worker's own files lie in the folder that commands run in.
  beforeAll(async () => {
    stack = await Stack.create();
    outside = stack.write({ 'secret.txt': 'outside' }, join(stack.folder, 'outside'));
    lent = stack.write({ 'lent.txt': 'lent' });
    execFileSync(programs.python, ['-m', 'venv', '--without-pip', join(stack.folder, 'venv')]);
    project = stack.write({
      'shell.py': SHELL,
      'open.yaml': command('open', { files: FILES }),
      'closed.yaml': command('closed', { network: false }),
      'small.yaml': command('small', { network: false, memory: '32MB' }),
      'venv.yaml': `{ name: venv, command: [../venv/bin/python, -c, 'import sys, json; print(json.dumps(sys.prefix))'] }`,
      'runner.js': scriptedAgent({ name: 'runner', mode: 'dynamic', sandbox: { files: FILES } }),
      'offline.js': scriptedAgent({ name: 'offline', mode: 'dynamic', sandbox: { network: false } }),
      'data/a.csv': 'a,b',
      '.env': 'PASSWORD=private',
      '.env.production': 'PASSWORD=private',
      '.env.example': 'PASSWORD=',
      '.ssh/id': 'private',
      'tool/.env': 'PASSWORD=own',
      'tool/.npmrc': 'private',
      'tool/shell.py': SHELL,
      'tool/plain.yaml': command('plain'),
      'tool/named.yaml': command('named', { files: ['.env'] }),
      'godmode.yaml': '# private',
      'temporary/.keep': '',
    });
    symlinkSync(outside, join(project, 'way-out'));
    symlinkSync(join(outside, 'secret.txt'), join(project, 'data/link.txt'));
    const env = {
      GODMODE_DATA: join(project, '.godmode'),
      GODMODE_SANDBOX_PATHS: lent,
      TMPDIR: join(project, 'temporary'),
      WORKERS_OWN: 'only-the-worker-has-this',
    };
    api = await stack.dev('.', env, { cwd: project });

    bystander = createServer((request, response) => response.end(String(visits.push(request.url))));
    await once(bystander.listen(await freePort(), '127.0.0.1'), 'listening');
    bystanderUrl = `http://127.0.0.1:${bystander.address().port}`;
  });
  afterAll(async () => {
    bystander.close().closeAllConnections();
    await stack.stop();
  });

  const shell = (input, agent = 'open') => ({ agent, input, retry: { attempts: 1 } });
  const sh = async (input, agent) => (await api.client.run(shell(input, agent))).trim();
  const python = (code, agent) => sh(`python3 - <<'END'\n${code.replace(/^ +/gm, '')}\nEND`, agent);

  async function waitingCommand() {
    const task = await api.client.submit(
      shell(
        'echo mine | tee $TMPDIR/note /tmp/note /dev/shm/note; echo $TMPDIR >&2; echo ready >&2; sleep 600',
      ),
    );
    await api.logged(task, 'ready');
    const events = await api.eventsOf(task, { follow: false });
    return { task, scratch: events.find(({ type }) => type === 'log').data.message };
  }

  describe('files', () => {
    test('a command reads its folder, and what the worker lends it', async () => {
      expect(await sh(`cat data/a.csv ${lent}/lent.txt`)).toBe('a,blent');
    });

    test.each([
      ["the worker's key", () => join(project, '.godmode/admin-key')],
      ['the secret', () => join(project, '.godmode/secret')],
      ["the worker's .env", () => join(project, '.env')],
      ['another file of variables', () => join(project, '.env.production')],
      ['one in a folder below', () => join(project, 'tool/.env')],
      ['a folder of keys', () => join(project, '.ssh/id')],
      ['godmode.yaml', () => join(project, 'godmode.yaml')],
      ['a file outside its folder', () => join(outside, 'secret.txt')],
      ['a file through a link to it', () => join(project, 'data/link.txt')],
      ['a file through a link to its folder', () => join(project, 'way-out/secret.txt')],
    ])('a command cannot read %s', async (_name, path) => {
      expect(existsSync(path())).toBe(true);
      expect(await sh(`cat ${path()} 2>/dev/null || echo refused`)).toBe('refused');
    });

    test("a command reads the .env of its own folder only if it names it, and never a parent's", async () => {
      const read = 'cat .env .npmrc ../.env 2>/dev/null; true';
      expect([await sh(read, 'plain'), await sh(read, 'named')]).toEqual(['', 'PASSWORD=own']);
      expect(await sh('cat .env.example')).toBe('PASSWORD=');
    });

    test('it has no capability with which to uncover them', async () => {
      expect(await sh('grep -E "^(Cap(Eff|Prm)|NoNewPrivs)" /proc/self/status | cut -f2')).toMatch(
        /^0+\n0+\n1$/,
      );
    });

    test('it writes only to folders of its own, none of which is in memory', async () => {
      const mounts = (await sh('cat /proc/self/mounts; echo $TMPDIR')).split('\n');
      const scratch = mounts.pop();
      const writable = mounts
        .map((line) => line.split(' '))
        .filter(([, , , flags]) => flags.startsWith('rw'));
      const DEVICE = /^\/dev\/(null|zero|full|u?random|tty|pts)$/;
      const paths = writable.map(([, path]) => path).filter((path) => !DEVICE.test(path));
      expect(paths.sort()).toEqual(['/dev/shm', '/tmp', scratch].sort());
      expect(await sh('touch new 2>&1; true')).toMatch(/Read-only file system/);
    });

    test("it cannot see another attempt's files", async () => {
      const { task, scratch } = await waitingCommand();
      expect(existsSync(join(scratch, 'note'))).toBe(true);
      expect(await sh(`cat ${scratch}/note /tmp/note /dev/shm/note 2>/dev/null; ls $TMPDIR/.. | wc -l`)).toBe(
        '1',
      );
      await api.client.cancel(task.id);
    });

    test("sandbox.files copies no link, nothing that a link leads to, and none of the worker's own", async () => {
      expect(await sh('cd $TMPDIR; find . ! -type d')).toBe('./data/a.csv');
      const code = 'return require("fs").readdirSync(".", { recursive: true })';
      expect(await api.client.run(script('runner', code))).toEqual(['data', 'data/a.csv']);
    });

    test('a virtual environment outside the folder works', async () => {
      expect(await api.client.run({ agent: 'venv' })).toBe(join(stack.folder, 'venv'));
    });
  });

  describe('processes', () => {
    test("a command sees only its own, and so not the worker's variables", async () => {
      expect(await sh('echo /proc/[0-9]*')).toBe('/proc/1 /proc/2');
      expect(await sh('cat /proc/[0-9]*/environ 2>/dev/null; true')).not.toContain(
        'only-the-worker-has-this',
      );
    });

    test('neither a command nor a runner can signal one outside', async () => {
      const { pid } = stack.start('sleep', ['600']);
      expect(await sh(`kill ${pid} 2>/dev/null || echo refused`)).toBe('refused');
      await expect(api.client.run(script('runner', `process.kill(${pid})`))).rejects.toThrow('ESRCH');
      expect(isAlive(pid)).toBe(true);
    });

    test('a daemon that sheds its group and its variables still counts towards the cap', async () => {
      const hog = `(env -i setsid sh -c '(head -c 400000000 /dev/zero; sleep 600) | tail' &); sleep 600`;
      expect((await api.finish(shell(hog, 'small'))).error).toMatchObject({ code: 'out_of_memory' });
    });

    test('the cap holds if the worker does not run until a sandbox with no network has been set up', async () => {
      const hog = 'touch $TMPDIR/started; (head -c 400000000 /dev/zero; sleep 600) | tail';
      const sandbox = { network: false, memory: '32MB' };
      const folder = stack.write({
        'late.yaml': JSON.stringify({ name: 'late', command: ['sh', '-c', hog], sandbox }),
      });
      // It freezes the worker that starts the command.
      const bin = stack.write({
        bwrap: `#!/bin/sh\ncase "$*" in *started*) kill -STOP $PPID;; esac\nexec ${programs.bubblewrap} "$@"`,
      });
      chmodSync(join(bin, 'bwrap'), 0o755);
      const TMPDIR = stack.write({ '.keep': '' });
      const env = { GODMODE_ADMIN_KEY: api.key, PATH: `${bin}:${process.env.PATH}`, TMPDIR };
      const worker = await stack.worker(api, folder, env);

      const task = await api.client.submit(shell(null, 'late'));
      await until(() => readdirSync(TMPDIR, { recursive: true }).some((path) => path.endsWith('started')));
      worker.signal('SIGCONT');
      expect((await api.client.wait(task.id)).error).toMatchObject({ code: 'out_of_memory' });
    });

    test('a runner outlasts the SIGTERM that a service manager sends to every process', async () => {
      const code = `
        ctx.log('here', { scratch: process.cwd() });
        while (!require('fs').existsSync('go')) await new Promise((go) => setTimeout(go, 10));`;
      const task = await api.client.submit(script('runner', code));
      const { scratch } = (await api.logged(task, 'here')).data.fields;
      for (const pid of processesIn(scratch)) process.kill(Number(pid), 'SIGTERM');
      stack.write({ go: '' }, scratch);
      expect(await api.client.wait(task.id)).toMatchObject({ state: 'succeeded', attempt: 1 });
      await until(() => processesIn(scratch).length === 0);
    });
  });

  describe('the network', () => {
    const fetching = (path) => `return (await fetch('${bystanderUrl}${path}')).status`;
    const opening = (path) => `import urllib.request as r\nprint(r.urlopen('${bystanderUrl}${path}').status)`;

    test('is open by default, and closed by network: false', async () => {
      expect(await api.client.run(script('runner', fetching('/runner')))).toBe(200);
      expect(await python(opening('/command'))).toBe('200');
      await expect(api.client.run(script('offline', fetching('/offline')))).rejects.toThrow('ECONNREFUSED');
      await expect(python(opening('/closed'), 'closed')).rejects.toThrow('Connection refused');
      expect(visits).toEqual(['/runner', '/command']);
    });

    test('a runner with none still has its steps, children and large artifacts', async () => {
      const code = `
        await ctx.artifacts.put('big', Buffer.alloc(2e7, 7));
        const answer = await fetch(process.env.GODMODE_URL + '/v1/tasks/' + ctx.task.id + '/artifacts/big', {
          headers: { authorization: 'Bearer ' + ctx.token },
        });
        return [(await answer.arrayBuffer()).byteLength, Object.keys(process.env).sort()]`;
      expect(await api.client.run(script('offline', code))).toEqual([2e7, SANDBOX_VARIABLES]);
      const parent = `return ctx.call('child', { agent: 'offline', input: { code: 'return 5' } })`;
      expect(await api.client.run(script('offline', parent))).toBe(5);
    });

    test('a command with none reaches the supervisor, also with a stream, within a small cap', async () => {
      const code = `
        import os, http.client as h
        link = h.HTTPConnection(os.environ['GODMODE_URL'][7:])
        link.request('GET', '/v1/tasks/%s/events' % os.environ['GODMODE_TASK_ID'], headers={'Authorization': 'Bearer ' + os.environ['GODMODE_KEY']})
        print(next(line for line in link.getresponse() if line.startswith(b'event')).decode())`;
      expect(await python(code, 'small')).toBe('event: queued');
    });

    test('the way to the supervisor is no proxy, and the command keeps no channel to its worker', async () => {
      const code = `
        import os, http.client as h
        link = h.HTTPConnection(os.environ['GODMODE_URL'][7:])
        link.request('GET', '${bystanderUrl}/proxied')
        print(link.getresponse().status)`;
      expect(await python(code, 'closed')).toBe('400');
      expect(visits).not.toContain('/proxied');
      const held = await sh('for fd in 3 4 5; do ls /proc/[12]/fd/$fd -l 2>/dev/null; done; true', 'closed');
      expect(held).not.toContain('socket');
    });
  });
});
