import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSettings } from '#settings';
import { Process, until } from '../support/process.mjs';
import { programs } from '../support/programs.mjs';
import { ROOT, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const FILE = join(ROOT, 'docker-compose.yml');

describeWith(['docker-compose', 'postgres'], 'docker-compose.yml', () => {
  let stack, unset, services;

  beforeAll(async () => {
    stack = await Stack.create(['postgres']);
    copyFileSync(FILE, join(stack.folder, 'docker-compose.yml'));
    const options = { cwd: stack.folder, env: { PATH: process.env.PATH, HOME: stack.folder } };
    const config = () =>
      new Process(programs['docker-compose'], ['config', '--format=json'], options).result();
    unset = await config();

    const [makeSecrets] = /for name in .*?>> \.env/s.exec(readFileSync(FILE, 'utf8').replaceAll(/^#/gm, ''));
    await new Process('sh', ['-c', makeSecrets], options).exited;
    ({ services } = JSON.parse((await config()).stdout));
  });
  afterAll(() => stack.stop());

  test('has no default password', () => {
    expect(unset).toMatchObject({ code: 1, stderr: expect.stringContaining('set it in .env') });
  });

  test('with the secrets that it says to make, its settings are valid and agree', () => {
    const supervisor = readSettings(services.supervisor.environment);
    expect(readSettings(services.worker.environment)).toMatchObject({
      key: supervisor.workerKey,
      adminKey: undefined,
      databaseUrl: undefined,
      secret: undefined,
    });
    expect(new URL(supervisor.databaseUrl).password).toBe(services.postgres.environment.POSTGRES_PASSWORD);
    expect(services.redis.command.join(' ')).toContain(
      `--requirepass ${new URL(supervisor.redisUrl).password} `,
    );
  });

  test('its ports are on loopback, and the worker shares no network with a database', () => {
    const ports = Object.values(services).flatMap((service) => service.ports ?? []);
    expect(ports.map((port) => port.host_ip)).toEqual(['127.0.0.1', '127.0.0.1']);
    const dataNetworks = { ...services.postgres.networks, ...services.redis.networks };
    expect(Object.keys(services.worker.networks).filter((name) => name in dataNetworks)).toEqual([]);
  });

  test("the supervisor's health check passes only while one is ready", async () => {
    const supervisor = await stack.supervisor();
    const [, , ...args] = services.supervisor.healthcheck.test.map((word) =>
      word.replace('4700', supervisor.port),
    );
    expect(await stack.start(process.execPath, args).exited).toBe(0);
    await supervisor.process.stop();
    expect(await stack.start(process.execPath, args).exited).toBe(1);
  });

  test("the worker's health check passes only while it is online", async () => {
    const { GODMODE_KEY } = services.worker.environment;
    const supervisor = await stack.supervisor({ env: { GODMODE_WORKER_KEY: GODMODE_KEY } });
    const env = { GODMODE_URL: supervisor.url, GODMODE_KEY };
    const check = () =>
      stack.start(process.execPath, services.worker.healthcheck.test.slice(2), { env }).exited;
    expect(await check()).toBe(1);
    const worker = await stack.worker(supervisor, stack.write({ 'a.yaml': 'name: a\ncommand: [cat]' }), env);
    expect(await check()).toBe(0);
    await worker.stop();
    await until(async () => (await check()) === 1);
  });
});
