// The CLI, the library and their workers, split into chunks so that a command loads only what it uses.
import { chmodSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

const workers = readdirSync('lib', { recursive: true })
  .filter((path) => path.endsWith('.worker.ts'))
  .map((path) => [basename(path, '.ts'), `lib/${path}`]);

await build({
  entryPoints: { cli: 'lib/cli/main.ts', index: 'lib/index.ts', ...Object.fromEntries(workers) },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['onnxruntime-node'],
  // CommonJS dependencies ask for Node's own modules through `require`.
  banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  logLevel: 'warning',
});
chmodSync('dist/cli.js', 0o755);
