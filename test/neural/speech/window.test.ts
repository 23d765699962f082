import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitsWindow, MAX_CLIP_SAMPLES, packWindow } from '../../../lib/neural/speech/window.js';
import { piecesOf } from '../../../lib/neural/voice-embedding.js';

test('each clip lies whole in its own part of the window, at one level', () => {
  const clip = fc.tuple(fc.integer({ min: 320, max: 70_000 }), fc.constantFrom(0.001, 0.1, 1));
  fc.assert(
    fc.property(fc.array(clip, { maxLength: 6 }), (shapes) => {
      const clips = shapes.map(([length, level]) => new Float32Array(length).fill(level));
      fc.pre(fitsWindow(clips));
      const { samples, endSteps } = packWindow(clips);
      const parts = endSteps.map((end, at) => samples.subarray(160 * (endSteps[at - 1] ?? 0), 160 * end));
      const lengths = parts.map((part) => part.filter((sample) => Math.abs(sample - 1) < 1e-3).length);
      expect(lengths).toEqual(shapes.map(([length]) => length));
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('a turn of any length is cut into pieces that each fit, and nothing is lost', () => {
  fc.assert(
    fc.property(fc.nat(2_000_000), (length) => {
      const pieces = piecesOf(new Float32Array(length), MAX_CLIP_SAMPLES);
      expect(pieces.every((piece) => fitsWindow([piece]))).toBe(true);
      expect(pieces.reduce((sum, piece) => sum + piece.length, 0)).toBe(length);
    }),
    { seed: 1, numRuns: 20 },
  );
});
