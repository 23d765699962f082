import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalise } from '../../lib/call/emotion.js';
import { entropy, fuseStreams, streamsDisagree } from '../../lib/decision/fusion.js';
import { scoresOf } from './factories.js';

const FLAT = scoresOf(1 / 3, 1 / 3);
const weight = fc.integer({ min: 0, max: 1000 });
const anyScores = fc
  .record({ anger: weight, happy: weight, neutral: weight })
  .filter(({ anger, happy, neutral }) => anger + happy + neutral > 0)
  .map(normalise);

test('entropy is zero when certain and ln 3 when flat', () => {
  expect(entropy(scoresOf(1))).toBeCloseTo(0);
  expect(entropy(FLAT)).toBeCloseTo(Math.log(3));
});

test("the paper's rule matches a sum worked from its equations", () => {
  // The entropies are 0.6390 and 1.0297, so the voice weighs 1.0297 / 1.6687.
  const fused = fuseStreams(scoresOf(0.8, 0.1), scoresOf(0.2, 0.3), 'sum');
  expect(fused.weights.voice).toBeCloseTo(0.617, 3);
  expect(fused.scores.anger).toBeCloseTo(0.617 * 0.8 + 0.383 * 0.2, 3);
});

test.each(['sum', 'product'])('%s: one stream stands alone, and two certain ones weigh the same', (rule) => {
  expect(fuseStreams(null, null, rule)).toBeNull();
  expect(fuseStreams(scoresOf(0.7), null, rule).scores).toEqual(scoresOf(0.7));
  expect(fuseStreams(null, scoresOf(0.7), rule).weights).toEqual({ voice: 0, words: 1 });
  expect(fuseStreams(scoresOf(1), scoresOf(0), rule).scores.anger).toBeCloseTo(0.5);
});

test.each(['sum', 'product'])('%s gives probabilities, and favours the surer stream', (rule) => {
  const property = fc.property(anyScores, anyScores, (voice, words) => {
    const { scores, weights } = fuseStreams(voice, words, rule);
    expect(scores.anger + scores.happy + scores.neutral).toBeCloseTo(1);
    expect((weights.voice - weights.words) * (entropy(words) - entropy(voice))).toBeGreaterThanOrEqual(0);
    expect(fuseStreams(words, voice, rule).scores.anger).toBeCloseTo(scores.anger);
  });
  fc.assert(property, { seed: 1 });
});

test('the product gains from agreement, and loses nothing to a stream that knows nothing', () => {
  const likely = scoresOf(0.8, 0.1);
  expect(fuseStreams(likely, likely, 'product').scores.anger).toBeGreaterThan(0.95);
  expect(fuseStreams(likely, FLAT, 'product').scores.anger).toBeCloseTo(0.8);
});

test('streams disagree only when both are confident', () => {
  expect(streamsDisagree(scoresOf(0.9), scoresOf(0, 0.9))).toBe(true);
  expect(streamsDisagree(scoresOf(0.9), scoresOf(0, 0.6))).toBe(false);
  expect(streamsDisagree(scoresOf(0.9), scoresOf(0.9))).toBe(false);
  expect(streamsDisagree(scoresOf(0.9), null)).toBe(false);
});
