// The CLI, the library and their workers, split into chunks so that a command loads only what it uses.
import { chmodSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { bundleForNode } from '../bundle.mjs';

const workers = readdirSync('lib', { recursive: true })
  .filter((path) => path.endsWith('.worker.ts'))
  .map((path) => [basename(path, '.ts'), `lib/${path}`]);

await bundleForNode({
  entryPoints: { cli: 'lib/cli/main.ts', index: 'lib/index.ts', ...Object.fromEntries(workers) },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
});
chmodSync('dist/cli.js', 0o755);
