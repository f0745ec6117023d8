// Reads the user's own modules for the bundler, so that each still finds its files from where it lies.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, extname, isAbsolute, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type OnLoadResult, type Plugin, transform } from 'esbuild';
import { messageOf } from '#util/text';
import { decodeUtf8 } from '#validation/text-file';

/** What is learnt while bundling, even if that fails. */
export interface References {
  /** The files that were read, or were looked for. */
  inputs: Set<string>;
  /** Files that the code names as modules but that are not bundled: addons, and the results of `require.resolve`. */
  files: Set<string>;
}

/** Gives the bundle's modules `createRequire`. */
export const IMPORT_CREATE_REQUIRE = "import { createRequire as __godmodeRequire } from 'node:module';";

const USES_LOCATION = /import\.meta|__dirname|__filename|\brequire(\.\w|\(\s*[^'"\s])/;
/** A module's own `require`. The name is as long as that word, so that swapping the two keeps the source map right. */
const OWN_REQUIRE = '__ownRq';
const BUNDLED_REQUIRE = new RegExp(`\\b${OWN_REQUIRE}(?=\\(["\`])`, 'g');
const FIXED_RESOLVE = new RegExp(`\\b${OWN_REQUIRE}\\.resolve\\("([^"\\\\]+)"\\)`, 'g');

/** Binds `import.meta`, `__dirname`, `__filename` and `require` to the module's own location, and not the bundle's. */
async function withOwnLocation(source: string, path: string, loader: 'ts' | 'js'): Promise<string> {
  const [file, folder, url] = [path, dirname(path), pathToFileURL(path).href].map((text) =>
    JSON.stringify(text),
  ) as [string, string, string];
  const { code } = await transform(source, {
    loader,
    banner: `const ${OWN_REQUIRE} = __godmodeRequire(${file}), __ownResolve = (name) =>
      new URL(/^\\.*\\/|:/.test(name) ? name : ${OWN_REQUIRE}.resolve(name), ${url}).href;`,
    define: {
      'import.meta.url': url,
      'import.meta.filename': file,
      'import.meta.dirname': folder,
      'import.meta.resolve': '__ownResolve',
      __filename: file,
      __dirname: folder,
      require: OWN_REQUIRE,
    },
    sourcefile: path,
    sourcemap: 'inline',
  });
  return code.replace(BUNDLED_REQUIRE, 'require');
}

/** Answers each `require.resolve` of a fixed name now, since a sandbox cannot search the module's folder. */
function resolveAhead(code: string, path: string, { files }: References): string {
  return code.replace(FIXED_RESOLVE, (call, name: string) => {
    try {
      const found = createRequire(path).resolve(name);
      if (isAbsolute(found)) files.add(found);
      return JSON.stringify(found);
    } catch {
      // The module may catch this itself.
      return call;
    }
  });
}

async function load(path: string, references: References): Promise<OnLoadResult | undefined> {
  let source: string;
  try {
    source = decodeUtf8(await readFile(path));
  } catch (error) {
    return { errors: [{ text: messageOf(error), location: { file: path, line: 1 } }] };
  }
  const language = /^\.[cm]?([jt]s)$/.exec(extname(path).toLowerCase())?.[1];
  if (!language) return undefined;
  const loader = language === 'ts' ? 'ts' : 'js';
  // If it does not compile, the bundler reports why.
  const code =
    USES_LOCATION.test(source) && (await withOwnLocation(source, path, loader).catch(() => undefined));
  return code
    ? { contents: resolveAhead(code, path, references), loader: 'js' }
    : { contents: source, loader };
}

export function readOwnModules(references: References): Plugin {
  return {
    name: 'own-modules',
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ path: name, resolveDir }) => {
        const path = resolve(resolveDir, name);
        references.inputs.add(path);
        if (extname(path) !== '.node') return undefined;
        references.files.add(path);
        return { path, external: true };
      });
      bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path, with: { type } }) => {
        references.inputs.add(path);
        return type === 'bytes' || type === 'text' ? undefined : load(path, references);
      });
    },
  };
}
