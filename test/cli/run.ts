import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const EXAMPLE_WAV = resolve('examples/billing-call.wav');
export const EXAMPLE_VTT = resolve('examples/billing-call.vtt');

/** Runs the built CLI as a user would. */
export function callmood(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['dist/cli.js', ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return {
    status,
    stdout,
    stderr,
    lines: () =>
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

/** A folder that lasts for one test. Each file is `{ from: path }`, or its contents. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'callmood-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (contents.from) copyFileSync(contents.from, path);
    else writeFileSync(path, contents);
  }
  return folder;
}

/** WebVTT of `[speaker, text]` pairs, five seconds apart. */
export function vttOf(lines) {
  const stamp = (seconds) => new Date(1000 * seconds).toISOString().slice(11, 23);
  const cues = lines.map(
    ([speaker, text], cue) => `${stamp(5 * cue)} --> ${stamp(5 * cue + 4)}\n<v ${speaker}>${text}`,
  );
  return `WEBVTT\n\n${cues.join('\n\n')}\n`;
}
