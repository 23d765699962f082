import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readModelFile, writeModelFile } from '../../lib/call/model-file.js';

const format = { fileName: 'voice.json', version: 1, features: 'a' };
const folder = () => mkdtempSync(join(tmpdir(), 'callmood-'));

test('a model file opens as it was written', () => {
  const directory = folder();
  writeModelFile(directory, format, { weights: [1, 2] });
  expect(readModelFile(directory, format)).toEqual({ weights: [1, 2] });
});

test.each([{ version: 2 }, { features: 'b' }])('a mismatch is refused: %o', (change) => {
  const directory = folder();
  writeModelFile(directory, { ...format, ...change }, {});
  expect(() => readModelFile(directory, format)).toThrow(/Train the model again/);
});

test('a missing or damaged file is named', () => {
  const directory = folder();
  expect(() => readModelFile(directory, format)).toThrow(/voice.json cannot be opened/);
  writeFileSync(join(directory, 'voice.json'), '{"version');
  expect(() => readModelFile(directory, format)).toThrow(/voice.json is damaged/);
});
