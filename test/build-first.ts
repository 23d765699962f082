import { execFileSync } from 'node:child_process';

/** Tests run the real bundles, so they must never meet stale ones. */
export default function buildFirst() {
  execFileSync(process.execPath, ['scripts/build.mjs', '--no-types'], { stdio: 'inherit' });
}
