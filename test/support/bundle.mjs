// Bundles the built `godmode` command with its packages, into the folder that the argument names. Tests start it
// hundreds of times, and Node takes about three times as long to load the thousands of separate files.
import { readFile, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, transform } from 'esbuild';

const ROOT = join(import.meta.dirname, '../..');
const folder = process.argv[2];

const UNBUNDLED = [
  // These bring a program or WebAssembly with them.
  'esbuild',
  '@electric-sql/pglite',
  // esbuild gives `import()` of the CommonJS SDK no named exports, and the SDK must share one copy of the API with us.
  '@opentelemetry/*',
  // esbuild cannot follow its calls of `require`.
  'jsonc-parser',
  // The banner imports it.
  'reflect-metadata',
];
/** Libraries import these only if they are installed. */
const OPTIONAL = [
  '@fastify/view',
  '@fastify/multipart',
  '@nestjs/microservices',
  '@nestjs/platform-express',
  '@nestjs/websockets',
  'class-transformer',
  'class-validator',
  'expo-sqlite',
];

// esbuild may run a shared chunk before the import that Nest's decorators depend on.
const BANNER = `
  import 'reflect-metadata';
  import { createRequire as __createRequire } from 'node:module';
  const require = __createRequire(import.meta.url);
  const __resolveFrom = (url) => (path) => import.meta.resolve(path.startsWith('.') ? new URL(path, url).href : path);`;

/** A module that asks where it is gets its own place, so that it finds the files beside it. */
const keepLocations = {
  name: 'locations',
  setup(bundler) {
    bundler.onLoad({ filter: /\.[cm]?js$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!/import\.meta|__dirname|__filename/.test(source)) return undefined;
      const url = JSON.stringify(pathToFileURL(path).href);
      const define = {
        'import.meta.url': url,
        'import.meta.dirname': JSON.stringify(dirname(path)),
        __dirname: JSON.stringify(dirname(path)),
        __filename: JSON.stringify(path),
      };
      const resolving = source.replaceAll('import.meta.resolve(', `__resolveFrom(${url})(`);
      return { contents: (await transform(resolving, { define })).code };
    });
  },
};

await build({
  entryPoints: { godmode: join(ROOT, 'bin/godmode.js') },
  outdir: folder,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  // Resolve packages as Node does, which knows no "module" condition.
  conditions: [],
  // Nest, TypeORM and OpenAPI go by the names of classes.
  keepNames: true,
  external: [...UNBUNDLED, ...OPTIONAL],
  banner: { js: BANNER },
  plugins: [keepLocations],
  logLevel: 'error',
});
// What is left outside, and the package's own name, then resolve as they do in the checkout.
for (const name of ['package.json', 'node_modules', 'dist'])
  await symlink(join(ROOT, name), join(folder, name));
