// The Lambdas' handlers, and the construct that deploys them as they are.
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
// The handlers carry the kernels inline, so those are made first.
import './kernels.mjs';

const handlers = readdirSync('functions')
  .filter((name) => name.endsWith('.handler.ts'))
  .map((name) => [basename(name, '.handler.ts'), `functions/${name}`]);

const shared = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // CommonJS dependencies ask for Node's own modules through `require`.
  banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  logLevel: 'warning',
};

await Promise.all([
  // One folder of shared chunks is one small asset, from which each Lambda loads only its own part.
  build({
    ...shared,
    entryPoints: Object.fromEntries(handlers),
    outdir: 'dist/lambda',
    outExtension: { '.js': '.mjs' },
    chunkNames: 'chunks/[name]-[hash]',
    splitting: true,
    external: ['onnxruntime-node'],
  }),
  build({
    ...shared,
    entryPoints: ['cdk/index.ts'],
    outfile: 'dist/cdk.js',
    external: ['aws-cdk-lib', 'constructs', 'onnxruntime-node'],
  }),
]);
