import { expect, it } from 'vitest';
import { gaussian, seededRandom } from '../../lib/learn/random.js';
import { gainRatio, rankByGainRatio } from '../../lib/learn/selection.js';

const labels = Array.from({ length: 400 }, (_, i) => i % 2);

it('ranks features by how much they say about the label', () => {
  const random = seededRandom(1);
  const rows = labels.map((label) => [
    gaussian(random),
    7,
    3 * label + gaussian(random),
    label + gaussian(random),
  ]);
  expect(rankByGainRatio(rows, labels)).toEqual([2, 3, 0, 1]);
});

it('gives one to a copy of the label, and less to a finer split that says no more', () => {
  expect(gainRatio(Float64Array.from(labels), labels)).toBeCloseTo(1, 9);
  const fine = Float64Array.from(labels, (label, i) => 1000 * label + i);
  expect(gainRatio(fine, labels)).toBeCloseTo(1 / Math.log2(10), 9);
});
