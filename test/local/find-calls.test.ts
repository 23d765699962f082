import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { findCalls } from '../../lib/local/find-calls.js';
import { folderWith } from '../cli/run.js';

function found(names, ...args) {
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, ''])));
  symlinkSync(folder, join(folder, 'loop'));
  return findCalls(args.map((arg) => join(folder, arg))).map(({ recordings, transcript }) =>
    [...recordings, transcript].filter(Boolean).map((path) => relative(folder, path)),
  );
}

test.each([
  ['a recording brings its transcript', ['a.wav'], [['a.wav', 'a.vtt']]],
  ['a named transcript stands alone', ['a.vtt'], [['a.vtt']]],
  ["a shell's * gives each call once", ['a.vtt', 'a.wav', 'a.wav'], [['a.wav', 'a.vtt']]],
  ['an unknown extension is tried as a recording', ['notes.xyz'], [['notes.xyz']]],
  ['either leg brings the other', ['b-out.wav'], [['b-in.wav', 'b-out.wav']]],
  [
    'a folder is walked, and a link back is not',
    ['.'],
    [['a.wav', 'a.vtt'], ['ab.wav'], ['b-in.wav', 'b-out.wav'], ['sub/c.srt']],
  ],
])('%s', (_, args, calls) => {
  expect(
    found(['a.wav', 'a.vtt', 'ab.wav', 'b-in.wav', 'b-out.wav', 'notes.xyz', 'sub/c.srt'], ...args),
  ).toEqual(calls);
});
