import { hash, randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build, type BuildFailure, type Message, type Metafile, type Plugin } from 'esbuild';
import { type Guards, guardsInCode } from './guarded-agents.js';
import { IMPORT_CREATE_REQUIRE, readOwnModules, type References } from './own-modules.js';
import { AgentFileError, shownPath } from './problem.js';

/** An agent file and the user's own modules that it imports, compiled into one. Packages stay where they are. */
export interface Bundle {
  source: string;
  /** `source` as it is shown. */
  name: string;
  path: string;
  /** Tells one deploy's code from another's. */
  hash: string;
  /** The `node_modules` folders that its packages come from. */
  packageRoots: string[];
  /** Other files that its code names as modules, and that stay outside it. */
  files: string[];
  /** Set for a Python file, which is loaded where it lies. Its `packageRoots` and `files` are those of its modules. */
  python?: { executable: string; project: string };
}

/** Packages that an agent may import without installing them. It then gets the worker's copy. */
const PROVIDED_PACKAGES = /^(zod|@opentelemetry\/api)(\/|$)/;
/** Always the worker's copy, so that an agent and its executor agree. */
const OWN_PACKAGE = /^godmode\/(sdk|client|testing|ai|openai-agents)$/;

/** As people write it, and as compilers do. */
const COMMON_JS_EXPORT = /\bmodule\.exports\b|\bexports(\.\w|\[|, *["'{])|\bexport *=/;

export function packageRootOf(path: string): string | undefined {
  return /^.*?\/node_modules(?=\/)/.exec(path)?.[0];
}

/** Leaves packages unbundled, since many read their own files or load native code, and pins where they are. */
function keepPackagesOutside(packageRoots: Set<string>): Plugin {
  return {
    name: 'packages',
    setup(bundler) {
      bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
        if (pluginData || isBuiltin(path)) return undefined;
        const ours = () => fileURLToPath(import.meta.resolve(path));
        const found = await bundler.resolve(path, { kind, resolveDir, importer, pluginData: true });
        const isOurs = OWN_PACKAGE.test(path) || (!found.path && PROVIDED_PACKAGES.test(path));
        const target = isOurs ? ours() : found.path;
        const root = packageRootOf(target);
        // Anything else is the user's own code, reached through an alias or a link, or is missing.
        if (!root && !isOurs) return undefined;
        if (root) packageRoots.add(root);
        return { path: kind === 'require-call' ? target : pathToFileURL(target).href, external: true };
      });
    },
  };
}

function toFileError(source: string, errors: Message[], { inputs }: References): AgentFileError {
  return new AgentFileError(
    errors.slice(0, 5).map(({ text, location }) => ({
      file: location ? resolve(location.file) : source,
      line: location?.line ?? 1,
      message: text.startsWith('Could not resolve') ? `${text}. Is it installed?` : text,
    })),
    [...inputs],
  );
}

async function hasDefaultExport(source: string, { inputs, outputs }: Metafile): Promise<boolean> {
  const { entryPoint = '', exports = [] } = Object.values(outputs).find((each) => each.entryPoint) ?? {};
  if (!exports.includes('default')) return false;
  // The bundler gives one to every CommonJS file, even to a script that a command agent runs.
  return inputs[entryPoint]?.format !== 'cjs' || COMMON_JS_EXPORT.test(await readFile(source, 'utf8'));
}

export interface Compiled {
  /** Missing for a module with no default export, which cannot be an agent and so is never run. */
  bundle?: Bundle;
  /** Every file that went into it. */
  inputs: string[];
  /** The agents that its tools offer only with approval. */
  guards?: Guards;
}

export async function compile(source: string, folder: string): Promise<Compiled> {
  const path = join(folder, `${randomUUID()}.mjs`);
  const packageRoots = new Set<string>();
  const references: References = { inputs: new Set([source]), files: new Set() };
  const { metafile, outputFiles } = await build({
    entryPoints: [source],
    outfile: path,
    write: false,
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: `node${process.versions.node}`,
    // Resolve packages as Node will, which knows no "module" condition.
    conditions: [],
    // For the user's CommonJS modules, which esbuild wraps but cannot give a `require`.
    banner: { js: `${IMPORT_CREATE_REQUIRE} const require = __godmodeRequire(${JSON.stringify(source)});` },
    sourcemap: 'inline',
    metafile: true,
    logLevel: 'silent',
    plugins: [keepPackagesOutside(packageRoots), readOwnModules(references)],
  }).catch((error: unknown) => {
    const { errors } = error as Partial<BuildFailure>;
    throw errors ? toFileError(source, errors, references) : error;
  });

  const inputs = [...references.inputs];
  if (!(await hasDefaultExport(source, metafile))) return { inputs };
  const code = outputFiles[0]?.contents ?? '';
  await writeFile(path, code);
  const files: string[] = [];
  for (const file of references.files) {
    const root = packageRootOf(file);
    if (root) packageRoots.add(root);
    else files.push(file);
  }
  return {
    inputs: [...inputs, ...files],
    guards: await guardsInCode(outputFiles[0]?.text ?? ''),
    bundle: {
      source,
      name: shownPath(source),
      path,
      hash: hash('sha256', code),
      packageRoots: [...packageRoots],
      files,
    },
  };
}
