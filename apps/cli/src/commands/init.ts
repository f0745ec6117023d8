import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { ownPackage } from '../own-package.js';
import {
  extendGitignore,
  hasOwnCommand,
  printSteps,
  projectName,
  stepsInto,
  writeMissing,
} from '../project.js';
import { initPython } from './init-python.js';

const AGENT = `import { defineAgent } from 'godmode/sdk';
import { z } from 'zod';

export default defineAgent({
  name: 'hello',
  input: z.object({ name: z.string().default('world') }),
  async run({ name }, ctx) {
    ctx.log(\`Greeting \${name}\`);
    return { greeting: \`Hello, \${name}!\` };
  },
});
`;

const TSCONFIG = {
  compilerOptions: {
    target: 'es2023',
    module: 'preserve',
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    // TypeScript 6 loads no global types unless they are named.
    types: ['node'],
  },
  include: ['agents'],
};

const toJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/**
 * God Mode is on no registry, so a new project must name where this copy came from: what the project that holds
 * it asked for, or else its folder.
 */
async function ownSource(): Promise<string> {
  const holder = resolve(ownPackage.folder, '../..');
  const isInstalled =
    basename(dirname(ownPackage.folder)) === 'node_modules' && existsSync(join(holder, 'package.json'));
  if (!isInstalled) return `file:${ownPackage.folder}`;

  const { dependencies } = JSON.parse(await readFile(join(holder, 'package.json'), 'utf8')) as {
    dependencies?: { godmode?: string };
  };
  const source = dependencies?.godmode ?? `file:${ownPackage.folder}`;
  return source.startsWith('file:') ? `file:${resolve(holder, source.slice('file:'.length))}` : source;
}

async function packageFor(folder: string, from: string | undefined): Promise<object> {
  const given = from && existsSync(from) ? `file:${resolve(from)}` : from;
  return {
    name: projectName(folder),
    private: true,
    type: 'module',
    scripts: { dev: 'godmode dev' },
    dependencies: { godmode: given ?? (await ownSource()), zod: ownPackage.dependencies.zod },
    devDependencies: { '@types/node': `^${parseInt(process.versions.node)}` },
  };
}

async function initTypeScript(folder: string, from: string | undefined): Promise<void> {
  await writeMissing(folder, {
    'agents/hello.ts': AGENT,
    'package.json': toJson(await packageFor(folder, from)),
    'tsconfig.json': toJson(TSCONFIG),
  });
  await extendGitignore(folder, ['node_modules/']);

  const steps = [...stepsInto(folder), ...(hasOwnCommand(folder) ? [] : ['npm install']), 'npx godmode dev'];
  printSteps('Next', steps);
  printSteps('And in another terminal', [`npx godmode run hello '{"name": "Ada"}'`]);
}

/** Never overwrites a file, so it is safe in a project that exists. */
export function init(folder: string, { from, python }: { from?: string; python?: boolean }): Promise<void> {
  return python ? initPython(folder) : initTypeScript(folder, from);
}
