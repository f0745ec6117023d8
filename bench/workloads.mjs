import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../test/support/process.mjs';
import { percentile, timed } from './figures.mjs';
import { inputFor } from './task.mjs';

export const SUBMITTERS = 64;
const BATCH = { submitters: 4, tasks: 500 };
const STEPS = 10;
const LATENCY_CALLS = 500;
const DYNAMIC = { calls: 30, idleMs: 500 };
const MEMORY_TASKS = 100_000;
const BACKLOG_LIMIT_MS = 180_000;

const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.sys + times.irq, 0);

export function inParallel(width, times, action) {
  let left = times;
  const loop = async () => {
    while (left-- > 0) await action();
  };
  return Promise.all(Array.from({ length: width }, loop));
}

/** Feeds one system, and checks that it stored a result for every task. */
export class Driver {
  #submitted = 0;

  constructor(system) {
    this.system = system;
  }

  async warmUp() {
    await this.single(this.system.tasks / 2);
    await this.latencies(LATENCY_CALLS / 5);
  }

  single(count, steps) {
    return this.#flood(count, () =>
      inParallel(SUBMITTERS, count, () => this.system.submit(this.#nextInput(steps))),
    );
  }

  batch(count) {
    const submit = () =>
      this.system.submitBatch(Array.from({ length: BATCH.tasks }, () => this.#nextInput()));
    return this.#flood(count, () => inParallel(BATCH.submitters, count / BATCH.tasks, submit));
  }

  async latencies(count) {
    const all = [];
    while (all.length < count) {
      const input = this.#nextInput();
      all.push(await timed(async () => assert.equal((await this.system.call(input)).number, input.number)));
    }
    return all;
  }

  #nextInput(steps) {
    return inputFor(this.#submitted++, steps);
  }

  async #flood(count, submitAll) {
    const { worker, stored, isCountSlow } = this.system;
    const allStored = () => until(async () => (await stored()) === this.#submitted);
    const busyBefore = busyMs();
    const ms = await timed(async () => {
      await submitAll();
      // A system whose tasks have a process each cannot count them, and names no worker.
      await worker?.printed(`handled ${this.#submitted}\\.`, BACKLOG_LIMIT_MS);
      if (!isCountSlow) await allStored();
    });
    const cpuMs = (busyMs() - busyBefore) / count;
    await allStored();
    return { perSecond: (count / ms) * 1000, cpuMs };
  }
}

/** Each gives its figures, or none for a system that cannot run it. */
export const WORKLOADS = {
  async latency(driver) {
    const all = await driver.latencies(LATENCY_CALLS);
    return { p50: percentile(all, 50), p99: percentile(all, 99) };
  },

  async single(driver) {
    const { perSecond, cpuMs } = await driver.single(driver.system.tasks);
    return { single: perSecond, cpuMs };
  },

  async batch(driver) {
    return driver.system.submitBatch ? { batch: (await driver.batch(driver.system.tasks)).perSecond } : {};
  },

  async steps(driver) {
    const { tasksWithSteps: count, stepsEach = STEPS } = driver.system;
    if (!count) return {};
    await driver.single(count, stepsEach);
    return { steps: (await driver.single(count, stepsEach)).perSecond * stepsEach };
  },

  async dynamic({ system }) {
    if (!system.callDynamic) return {};
    const [answers, starts] = [[], []];
    while (answers.length < DYNAMIC.calls) {
      await sleep(DYNAMIC.idleMs);
      starts.push(await timed(() => execFileSync(process.execPath, ['-e', '0'])));
      answers.push(await timed(() => system.callDynamic(inputFor(0))));
    }
    return { dynamic: percentile(answers, 50), nodeStart: percentile(starts, 50) };
  },

  async memory(driver) {
    await driver.single(MEMORY_TASKS / 2);
    await driver.batch(MEMORY_TASKS / 2);
    return { peakMegabytes: driver.system.peakBytes() / 1e6 };
  },
};
