import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build, type BuildFailure, type Loader, type Message, type Plugin, transform } from 'esbuild';
import { AgentFileError, shownPath } from './problem.js';

/** An agent file and the user's own modules that it imports, compiled into one. Packages stay where they are. */
export interface Bundle {
  source: string;
  /** `source` as it is shown. */
  name: string;
  path: string;
  /** The `node_modules` folders that its packages come from. */
  packageRoots: string[];
}

/** Packages that an agent may import without installing them. It then gets the worker's copy. */
const PROVIDED_PACKAGES = /^(zod|@opentelemetry\/api)(\/|$)/;
/** Always the worker's copy, so that an agent and its executor agree. */
const OWN_PACKAGE = /^godmode\/(sdk|client|testing)$/;

// For the user's CommonJS modules, which esbuild wraps but cannot give a `require`.
const REQUIRE = "import { createRequire as __godmodeRequire } from 'node:module';";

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

/** Rewrites `import.meta`, `__dirname` and `__filename` to a module's own location, and not the bundle's. */
const keepLocations: Plugin = {
  name: 'locations',
  setup(bundler) {
    bundler.onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!/import\.meta|__dirname|__filename/.test(source)) return undefined;
      const [file, folder, url] = [path, dirname(path), pathToFileURL(path).href].map((text) =>
        JSON.stringify(text),
      ) as [string, string, string];
      const loader: Loader = extname(path).endsWith('ts') ? 'ts' : 'js';
      const define = {
        'import.meta.url': url,
        'import.meta.filename': file,
        'import.meta.dirname': folder,
        __filename: file,
        __dirname: folder,
      };
      const compiled = await transform(source, {
        loader,
        define,
        sourcefile: path,
        sourcemap: 'inline',
      }).catch(() => undefined);
      // If it does not compile, the bundler reads it again and reports why.
      return compiled && { contents: compiled.code, loader: 'js' };
    });
  },
};

function toFileError(source: string, errors: Message[]): AgentFileError {
  return new AgentFileError(
    errors.slice(0, 5).map(({ text, location }) => ({
      file: location ? resolve(location.file) : source,
      line: location?.line ?? 1,
      message: text.startsWith('Could not resolve') ? `${text}. Is it installed?` : text,
    })),
  );
}

export interface Compiled {
  /** Missing for a module with no default export, which cannot be an agent and so is never run. */
  bundle?: Bundle;
  /** Every file that went into it. */
  inputs: string[];
}

export async function compile(source: string, folder: string): Promise<Compiled> {
  const path = join(folder, `${randomUUID()}.mjs`);
  const packageRoots = new Set<string>();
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
    banner: { js: `${REQUIRE} const require = __godmodeRequire(${JSON.stringify(source)});` },
    sourcemap: 'inline',
    metafile: true,
    logLevel: 'silent',
    plugins: [keepPackagesOutside(packageRoots), keepLocations],
  }).catch((error: unknown) => {
    const { errors } = error as Partial<BuildFailure>;
    throw errors ? toFileError(source, errors) : error;
  });

  const inputs = Object.keys(metafile.inputs).map((input) => resolve(input));
  if (!Object.values(metafile.outputs).some(({ exports }) => exports.includes('default'))) return { inputs };
  await writeFile(path, outputFiles[0]?.contents ?? '');
  return { inputs, bundle: { source, name: shownPath(source), path, packageRoots: [...packageRoots] } };
}
