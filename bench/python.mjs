// What `npm run bench -- --python` compares, in an environment that it installs for itself.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const PYTHON_FOLDER = join(import.meta.dirname, 'python');
const ENVIRONMENT = join(import.meta.dirname, '.venv');
export const PYTHON = join(ENVIRONMENT, 'bin/python');

const KINDS = ['async', 'sync'];
/** A short poll finds a task soonest, and a long one leaves the interpreter more time for the workflows. */
const DBOS_POLLS_MS = [5, 50];

export const PYTHON_OPTIONS = {
  systems: [
    'godmode',
    ...KINDS.flatMap((kind) => [
      `godmode-python:${kind}`,
      ...DBOS_POLLS_MS.map((ms) => `dbos-python:${kind}:${ms}`),
    ]),
    'godmode-python:http',
  ].join(),
  workloads: 'latency,single,steps',
};

export function installPython() {
  const [wanted, installed] = [PYTHON_FOLDER, ENVIRONMENT].map((folder) => join(folder, 'requirements.txt'));
  if (!existsSync(installed) || !readFileSync(installed).equals(readFileSync(wanted))) {
    console.error('Installing Python packages…');
    const stdio = ['ignore', 2, 2];
    execFileSync('python3', ['-m', 'venv', '--clear', ENVIRONMENT], { stdio });
    execFileSync(PYTHON, ['-m', 'pip', 'install', '--quiet', '--no-deps', '-r', wanted], { stdio });
    // Last, so that an install that was cut short is begun again.
    copyFileSync(wanted, installed);
  }
}

/** Each kind of God Mode's agents is held to the best figure of any set-up of DBOS. */
export function pythonTargets(medians) {
  const ofDbos = Object.entries(medians).filter(([system]) => system.startsWith('dbos-python'));
  const best = (figure) => (ofDbos.length > 0 ? Math.max(...ofDbos.map(([, each]) => each[figure])) : NaN);
  return KINDS.flatMap((kind) => {
    const { steps, single, p50 } = medians[`godmode-python:${kind}`] ?? {};
    return [
      { target: `Python, ${kind} steps: at least DBOS's best`, ratio: steps / best('steps'), atLeast: 1 },
      { target: `Python, ${kind} single: at least DBOS's best`, ratio: single / best('single'), atLeast: 1 },
      {
        target: `Python, ${kind} latency p50: at most twice TypeScript's`,
        ratio: p50 / medians.godmode?.p50,
        atMost: 2,
      },
    ];
  });
}
