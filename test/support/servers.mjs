// Real Postgres and Redis servers on loopback, for the tests and the benchmark.
import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import pg from 'pg';
import { freePort, Process } from './process.mjs';
import { programs } from './programs.mjs';
import { fillFromTemplate } from './templates.mjs';

const NOBODY = 65534;

class Server {
  folder = mkdtempSync(join(tmpdir(), 'godmode-server-'));

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export class PostgresServer extends Server {
  // Postgres refuses to run as root.
  user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY, cwd: '/' } : {};

  static async create(settings = { fsync: 'off' }, bin = programs.postgres) {
    const server = new PostgresServer();
    server.bin = bin;
    await fillFromTemplate(bin, server.folder, (folder) => server.initdb(folder));
    server.port = await freePort();
    server.url = `postgres://postgres@127.0.0.1:${server.port}/postgres`;
    server.settings = {
      ...settings,
      port: server.port,
      listen_addresses: '127.0.0.1',
      unix_socket_directories: '',
    };
    await server.start();
    return server;
  }

  initdb(folder) {
    if (this.user.uid) chownSync(folder, NOBODY, NOBODY);
    const options = ['-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync'];
    execFileSync(join(this.bin, 'initdb'), ['-D', folder, ...options], this.user);
  }

  async start() {
    const settings = Object.entries(this.settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
    this.process = new Process(join(this.bin, 'postgres'), ['-D', this.folder, ...settings], this.user);
    await this.process.printed('ready to accept connections');
  }

  /** As a crash would: with no checkpoint, and no word to the clients' transactions. */
  stop() {
    return this.process.stop('SIGQUIT');
  }

  async query(text, values) {
    const client = new pg.Client(this.url);
    await client.connect();
    try {
      return (await client.query(text, values)).rows;
    } finally {
      await client.end();
    }
  }
}

export class RedisServer extends Server {
  /** By default it keeps nothing, so a restart wipes it. */
  static async create(settings = {}) {
    const server = new RedisServer();
    server.port = await freePort();
    server.url = `redis://127.0.0.1:${server.port}`;
    server.settings = { ...settings, port: server.port, bind: '127.0.0.1', dir: server.folder, save: '' };
    await server.start();
    return server;
  }

  async start() {
    const settings = Object.entries(this.settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
    this.process = new Process(programs.redis, settings);
    await this.process.printed('Ready to accept connections');
  }

  stop() {
    return this.process.stop('SIGKILL');
  }

  async command(...words) {
    const redis = new Redis(this.url);
    try {
      return await redis.call(...words);
    } finally {
      redis.disconnect();
    }
  }
}
