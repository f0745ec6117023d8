import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Settings } from '#settings';
import { findProgram } from '../sandbox/programs.js';
import type { Bundle } from './bundle.js';

const IN_VENV = '.venv/bin/python';

function nearestWith(name: string, folder: string): string | undefined {
  if (existsSync(join(folder, name))) return folder;
  return dirname(folder) === folder ? undefined : nearestWith(name, dirname(folder));
}

/** The Python that runs a file, and the project that the file belongs to. Throws if there is no Python. */
export function interpreterFor(source: string, settings: Settings): NonNullable<Bundle['python']> {
  const cwd = process.cwd();
  const withVenv = nearestWith(IN_VENV, dirname(source)) ?? (existsSync(IN_VENV) ? cwd : undefined);
  const name = settings.python ?? (withVenv ? join(withVenv, IN_VENV) : 'python3');
  const executable = findProgram(name, settings.agentEnv.PATH, cwd);
  if (executable) return { executable, project: nearestWith('pyproject.toml', dirname(source)) ?? cwd };
  throw new Error(
    settings.python
      ? `GODMODE_PYTHON names ${name}, and there is no such program.`
      : `This agent needs Python 3.11 or later, and there is no ${name}. Install it, or name it in GODMODE_PYTHON.`,
  );
}
