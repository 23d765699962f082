import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { afterAll, describe, expect, it } from 'vitest';
import { packagePath } from '../../lib/call/package-path.js';
import { decode, fixture, fixturePath } from './recordings.js';

const NAMES = ['source.wav', 'ima.wav', 'gsm.WAV', '16-bit.flac', 'left-44k.mp3', 'vorbis.ogg', 'opus.webm'];
const folder = mkdtempSync(join(tmpdir(), 'callmood-bundles-'));

afterAll(() => rmSync(folder, { recursive: true }));

describe('the decoders', () => {
  it('give the same samples from one minified file with no node_modules, in a worker thread', async () => {
    const outfile = join(folder, 'bundle.mjs');
    const contents = `
      import { parentPort, workerData } from 'node:worker_threads';
      import { fileSource } from './bytes.js';
      import { readChannels } from './memory.js';
      import { openRecording } from './open.js';
      const read = async (path) => readChannels(await openRecording([await fileSource(path)]));
      parentPort.postMessage(await Promise.all(workerData.map(read)));`;
    await build({
      stdin: { contents, resolveDir: packagePath('lib', 'audio') },
      banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
      outfile,
      bundle: true,
      minify: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
    });
    const worker = new Worker(outfile, { workerData: NAMES.map(fixturePath) });
    const bundled = await new Promise((resolve, reject) => worker.on('message', resolve).on('error', reject));
    for (const [index, name] of NAMES.entries())
      expect(bundled[index]).toEqual((await decode(fixture(name))).channels);
  });

  it('read a folder of every format from dist/', () => {
    const calls = join(folder, 'calls');
    mkdirSync(calls);
    for (const name of NAMES) copyFileSync(fixturePath(name), join(calls, name));
    const command = [packagePath('dist', 'cli.js'), 'analyze', calls, '--customer', 'left', '--json'];
    const results = spawnSync(process.execPath, command, { encoding: 'utf8' })
      .stdout.trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(results.map((result) => Math.round(result.durationSeconds))).toEqual(NAMES.map(() => 1));
  });
});
