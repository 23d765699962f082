import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alignWords, sharesByClip } from '../../../lib/neural/speech/align.js';

test('a sharp look at a short clip outweighs a faint one over long music', () => {
  const attention = new Float32Array(520).fill(0.6 / 500, 0, 500).fill(0.04, 505, 515);
  expect(sharesByClip(attention, [500, 520])[1]).toBeGreaterThan(0.9);
});

test('a word that looks back stays between its neighbours, and a clip may stay empty', () => {
  const shares = [
    [0.9, 0.1, 0],
    [0, 0.1, 0.9],
    [0.6, 0, 0.4],
    [0, 0, 1],
  ];
  expect(alignWords(shares)).toEqual([0, 2, 2, 2]);
});

test('clear attention is followed exactly', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(5)), (clips) => {
      const ordered = clips.toSorted();
      const shares = ordered.map((own) => Array.from({ length: 6 }, (_, clip) => (clip === own ? 0.5 : 0.1)));
      expect(alignWords(shares)).toEqual(ordered);
    }),
    { seed: 1 },
  );
});

test('any attention keeps the words in order', () => {
  const row = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(row), (shares) => {
      const clips = alignWords(shares);
      expect(clips).toHaveLength(shares.length);
      expect(clips).toEqual(clips.filter((clip) => clip >= 0 && clip < 4).toSorted());
    }),
    { seed: 1 },
  );
});
