import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frameLevels, measureLevels } from '../../lib/turns/levels.js';
import { intersectRuns, maskOf, runsOf, subtractRuns, uniteRuns } from '../../lib/turns/runs.js';
import { findSpeech } from '../../lib/turns/speech.js';
import { faded, hiss, mix, spansOf, speaking } from './sounds.js';

const SPANS = [
  [1, 3],
  [5, 5.5],
  [8, 11],
];
const SPEECH = speaking(14, SPANS);
const HUM = SPEECH.map((_, at) => 0.2 + 0.1 * Math.sin((2 * Math.PI * 50 * at) / 8000));

test.each([
  ['digital silence', SPEECH],
  ['hiss 10 dB under the speech', mix(SPEECH, hiss(14, -32))],
  ['an offset and mains hum', mix(SPEECH, HUM)],
  ['noise that starts in mid-call', mix(SPEECH, hiss(14, -45).fill(0, 0, 4 * 8000))],
])('finds speech in %s', (_, samples) => {
  expect(spansOf(findSpeech(samples))).toEqual(SPANS);
});

test('finds the same turns at −24 dB', () => {
  const samples = mix(SPEECH, hiss(14, -50));
  expect(findSpeech(faded(samples, 24))).toEqual(findSpeech(samples));
});

test('a quiet turn is found beside a shout', () => {
  const samples = mix(speaking(8, [[1, 4]]), faded(speaking(8, [[6, 7]]), 25));
  expect(spansOf(findSpeech(samples))).toEqual([
    [1, 4],
    [6, 7],
  ]);
});

test.each([
  ['no samples', new Float32Array(0)],
  ['silence', new Float32Array(80_000)],
  ['steady noise', hiss(60, -20)],
  ['a click', hiss(5, -60).fill(0.9, 8000, 8020)],
])('finds nothing in %s', (_, samples) => {
  expect(findSpeech(samples)).toEqual([]);
});

test.each([0.5, 2, 8])('a clip of %d s that is all speech is one turn', (seconds) => {
  expect(spansOf(findSpeech(mix(speaking(seconds, [[0, seconds]]), hiss(seconds, -50))))).toEqual([
    [0, seconds],
  ]);
});

test('a breath does not end a turn, and a monologue is cut at its pauses with nothing left out', () => {
  const turns = findSpeech(
    speaking(60, [
      [0, 8],
      [8.4, 17],
      [17.4, 60],
    ]),
  );
  expect(turns[0].endSeconds).toBeCloseTo(8.2, 0);
  expect(turns[1].endSeconds).toBeCloseTo(17.2, 0);
  for (const [index, { startSeconds, endSeconds }] of turns.entries()) {
    expect(endSeconds - startSeconds).toBeLessThanOrEqual(12);
    expect(startSeconds).toBe(turns[index - 1]?.endSeconds ?? 0);
  }
  expect(turns.at(-1).endSeconds).toBe(60);
});

test('levels do not depend on how the audio is cut into blocks', async () => {
  const samples = hiss(0.5, -20);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(samples.length), { maxLength: 60 }), async (cuts) => {
      const edges = [0, ...cuts.sort((a, b) => a - b), samples.length];
      async function* blocks() {
        for (let at = 1; at < edges.length; at++) yield [samples.subarray(edges[at - 1], edges[at])];
      }
      const { channels } = await measureLevels({ channelCount: 1, blocks, notes: [] });
      expect(channels).toEqual([frameLevels(samples)]);
    }),
    { seed: 1 },
  );
});

test('the algebra of runs agrees with that of their frames', () => {
  const mask = fc.uint8Array({ minLength: 30, maxLength: 30, max: 1 });
  fc.assert(
    fc.property(mask, mask, (a, b) => {
      const [left, right] = [runsOf(a), runsOf(b)];
      expect(maskOf(intersectRuns(left, right), 30)).toEqual(a.map((bit, at) => bit & b[at]));
      expect(maskOf(uniteRuns([left, right]), 30)).toEqual(a.map((bit, at) => bit | b[at]));
      expect(maskOf(subtractRuns(left, right), 30)).toEqual(a.map((bit, at) => bit & ~b[at]));
    }),
    { seed: 1 },
  );
});
