import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

const libs = join(import.meta.dirname, '../../libs');

/** So that the supervisor need not compress anything while it serves. */
const precompress: Plugin = {
  name: 'precompress',
  generateBundle: {
    order: 'post',
    handler(_options, bundle) {
      for (const file of Object.values(bundle)) {
        if (!/\.(js|css)$/.test(file.fileName)) continue;
        const source = gzipSync(file.type === 'chunk' ? file.code : file.source, { level: 9 });
        this.emitFile({ type: 'asset', fileName: `${file.fileName}.gz`, source });
      }
    },
  },
};

export default defineConfig({
  plugins: [precompress],
  resolve: {
    // `#protocol` itself is left out: it brings zod and Node with it, so only its types may be imported.
    alias: [
      { find: '#client', replacement: join(libs, 'client/src/index.ts') },
      { find: /^#(protocol|util|validation)\/(.+)/, replacement: join(libs, '$1/src/$2.ts') },
    ],
  },
  build: {
    outDir: '../../dist/console',
    emptyOutDir: true,
    // The content security policy admits files, and no `data:` addresses.
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    // Libraries say "use client" to frameworks that render on a server.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
