// Builds dist/ by running each part in scripts/build/, in the order of their names.
import { readdirSync, rmSync } from 'node:fs';
import { writeLicences } from './bundle.mjs';

const skipped = process.argv.includes('--no-types') ? 'types.mjs' : null;

rmSync('dist', { recursive: true, force: true });
for (const part of readdirSync(new URL('build/', import.meta.url)).sort()) {
  if (part !== skipped) await import(`./build/${part}`);
}
writeLicences('dist/THIRD-PARTY-LICENSES.txt');
