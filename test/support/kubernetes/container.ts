import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { get } from 'node:https';
import { connect } from 'node:net';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Process } from '../process.mjs';
import { bytesIn, memoryOf } from './memory.js';

const now = () => new Date().toISOString();

/** A kubelet does not check the certificate. */
async function passesOverTls(port, path) {
  const [response] = await once(
    get({ host: '127.0.0.1', port, path, rejectUnauthorized: false }),
    'response',
  );
  return response.resume().statusCode < 400;
}

/** One run of one container, as a process group. */
export class Container {
  startedAt = now();
  isReady = false;
  process;
  /** Resolves with the `terminated` part of its status. */
  ended;
  private reason;

  constructor(
    private spec,
    private config,
    private pod,
  ) {
    const [program, ...args] = config.command;
    this.process = new Process(program, args, { ...config.options, detached: true });
    // When a container's first process ends, all of it does.
    this.process.child.on('exit', () => this.killGroup());
    this.ended = this.awaitEnd();
    void this.probeReadiness();
  }

  /** Runs the preStop hook, then sends SIGTERM, and SIGKILL once the grace period is over. */
  async stop(graceSeconds) {
    const timer = setTimeout(() => this.kill(), graceSeconds * 1000);
    const hook = this.spec.lifecycle?.preStop;
    if (hook) await Promise.race([this.passes(hook), this.ended]);
    this.process.signal('SIGTERM');
    await this.ended;
    clearTimeout(timer);
  }

  kill() {
    if (this.process.isRunning) this.killGroup();
  }

  /** Tries a probe or runs a hook. */
  async passes({ httpGet, tcpSocket, exec, sleep: pause }) {
    try {
      if (pause) return await sleep(pause.seconds * 1000, true, { ref: false });
      if (exec) {
        return (await new Process(exec.command[0], exec.command.slice(1), this.config.options).exited) === 0;
      }
      const port = this.pod.hostPort((httpGet ?? tcpSocket).port);
      if (httpGet?.scheme === 'HTTPS') return await passesOverTls(port, httpGet.path);
      if (httpGet) return (await fetch(`http://127.0.0.1:${port}${httpGet.path}`)).ok;
      const socket = connect(port, '127.0.0.1');
      await once(socket, 'connect');
      socket.destroy();
      return true;
    } catch {
      return false;
    }
  }

  private killGroup() {
    try {
      process.kill(-this.process.pid, 'SIGKILL');
    } catch {
      // None of it is left.
    }
  }

  /** More often than the probe asks while it fails, so that tests do not wait. */
  private async probeReadiness() {
    const { startupProbe, readinessProbe } = this.spec;
    while (startupProbe && this.process.isRunning && !(await this.passes(startupProbe))) await sleep(200);
    while (this.process.isRunning) {
      const isReady = !readinessProbe || (await this.passes(readinessProbe));
      if (isReady !== this.isReady && this.process.isRunning) {
        this.isReady = isReady;
        this.pod.report();
      }
      if (!readinessProbe) return;
      await sleep(isReady ? 2000 : 200, undefined, { ref: false });
    }
  }

  private enforceMemory() {
    const limit = this.spec.resources?.limits?.memory;
    if (!limit || memoryOf(this.process.pid) <= bytesIn(limit)) return;
    this.reason = 'OOMKilled';
    this.kill();
  }

  private async awaitEnd() {
    const meter = setInterval(() => this.enforceMemory(), 100);
    const times = () => ({ startedAt: this.startedAt, finishedAt: now() });
    try {
      const exitCode = (await this.process.exited) ?? 128 + constants.signals[this.process.child.signalCode];
      const reason = this.reason ?? (exitCode === 0 ? 'Completed' : 'Error');
      return { exitCode, reason, message: this.terminationMessage(exitCode), ...times() };
    } catch (error) {
      return { exitCode: 128, reason: 'StartError', message: error.message, ...times() };
    } finally {
      this.isReady = false;
      clearInterval(meter);
    }
  }

  private terminationMessage(exitCode) {
    if (existsSync(this.config.messagePath)) return readFileSync(this.config.messagePath, 'utf8');
    if (exitCode === 0 || this.spec.terminationMessagePolicy !== 'FallbackToLogsOnError') return undefined;
    return (this.process.stdout + this.process.stderr).split('\n').slice(-81).join('\n').slice(-2048);
  }
}
