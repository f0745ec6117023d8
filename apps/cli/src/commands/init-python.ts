import { existsSync } from 'node:fs';
import { cp, readFile } from 'node:fs/promises';
import { basename, delimiter, dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { shellWord } from '#protocol/hints';
import { ownPackage } from '../own-package.js';
import {
  createMissing,
  extendGitignore,
  hasOwnCommand,
  printSteps,
  projectName,
  stepsInto,
  writeMissing,
} from '../project.js';

const VENDORED = 'vendor/godmode';

/** Not the bare name with `tool.uv.sources`, which pip and `uv --no-sources` would look for on a registry. */
const UV_REQUIREMENT = `godmode @ file:///\${PROJECT_ROOT}/${VENDORED}`;

const AGENT = `from datetime import UTC, datetime

import godmode
from pydantic import BaseModel


class Person(BaseModel):
    name: str = "world"


class Greeting(BaseModel):
    text: str
    at: datetime


def now() -> datetime:
    return datetime.now(UTC)


@godmode.agent
async def greet(person: Person, ctx: godmode.Context) -> Greeting:
    # A step's result is recorded, so a retry gets the same time.
    at = await ctx.step("read the clock", now)
    return Greeting(text=f"Hello, {person.name}!", at=at)
`;

const TEST = `from godmode.testing import try_agent
from greet import Person, greet


def test_greets_by_name():
    trial = try_agent(greet, Person(name="Ada"))
    assert trial.state == "succeeded"
    assert trial.output.text == "Hello, Ada!"
`;

const BY_PATH = '# godmode is named by its path, since a package of that name on a registry is not God Mode.';

const pyproject = (name: string) => `[project]
name = "${name}"
version = "0.1.0"
requires-python = ">=3.11"
${BY_PATH}
dependencies = ["${UV_REQUIREMENT}", "pydantic"]

[dependency-groups]
dev = ["pytest"]

[tool.uv]
# A sandbox cannot write bytecode, and would compile each import for every attempt.
compile-bytecode = true
`;

const REQUIREMENTS = `# For pip. uv reads pyproject.toml instead.\n${BY_PATH}\n./${VENDORED}\npydantic\n`;

async function copyPackage(target: string): Promise<void> {
  const filter = (path: string) => basename(path) !== '__pycache__';
  for (const name of ['src/godmode', 'LICENSE', 'README.md', 'pyproject.toml'])
    await cp(join(ownPackage.folder, 'sdks/python', name), join(target, name), { recursive: true, filter });
}

/** How to run this program in the project, which needs no package.json. */
function commandIn(folder: string): string {
  if (hasOwnCommand(folder)) return 'npx godmode';
  const [, started = ''] = process.argv;
  // npx and npm's scripts put such a folder on PATH only while they run.
  const isOnPath =
    process.env.PATH?.split(delimiter).includes(dirname(started)) && !started.includes('/.bin/');
  return isOnPath ? basename(started) : `node ${shellWord(join(ownPackage.folder, 'bin/godmode.js'))}`;
}

async function printInstallSteps(folder: string): Promise<void> {
  const textOf = (name: string) => readFile(join(folder, name), 'utf8').catch(() => undefined);
  const [project, requirements] = [await textOf('pyproject.toml'), await textOf('requirements.txt')];
  // By hand, since `uv add` writes either the bare name or an absolute path.
  if (project?.includes(VENDORED) === false)
    printSteps('For uv, add to the dependencies in pyproject.toml', [`"${UV_REQUIREMENT}"`]);
  if (requirements?.includes(VENDORED) === false) printSteps('Add to requirements.txt', [`./${VENDORED}`]);
  if (project !== undefined) {
    const install = project.includes('pytest') ? 'uv sync' : 'uv add --dev pytest';
    printSteps('Install and test with uv', [install, 'uv run pytest']);
  }
  printSteps(project === undefined ? 'Install and test with pip' : 'Or with pip', [
    ...(existsSync(join(folder, '.venv')) ? [] : ['python3 -m venv .venv']),
    `.venv/bin/pip install ${requirements === undefined ? `./${VENDORED}` : '-r requirements.txt'} pytest`,
    '.venv/bin/pytest',
  ]);
}

/** The project gets a copy of the Python package, which is on no registry, so that it installs on any machine. */
export async function initPython(folder: string): Promise<void> {
  // So that running this again, to upgrade, brings back nothing that was deleted.
  const isNew = (await glob('agents/**/*.py', { cwd: folder })).length === 0;
  const listsDependencies = ['pyproject.toml', 'requirements.txt'].some((name) =>
    existsSync(join(folder, name)),
  );
  const name = projectName(folder).replace(/^(godmode|pydantic|pytest)$/, '$1-agents');
  if (isNew) await writeMissing(folder, { 'agents/greet.py': AGENT, 'agents/test_greet.py': TEST });
  if (!listsDependencies)
    await writeMissing(folder, { 'pyproject.toml': pyproject(name), 'requirements.txt': REQUIREMENTS });
  await createMissing(join(folder, VENDORED), () => copyPackage(join(folder, VENDORED)));
  await extendGitignore(folder, ['.venv/', '__pycache__/']);

  const godmode = commandIn(folder);
  printSteps('First', stepsInto(folder));
  await printInstallSteps(folder);
  printSteps('Then', [`${godmode} dev`]);
  if (isNew) printSteps('And in another terminal', [`${godmode} run greet '{"name": "Ada"}'`]);
  console.log(
    `\nCommit ${VENDORED}, which is the Python package. To upgrade it, delete it, run \`init --python\` with the newer God Mode, and install again.`,
  );
}
