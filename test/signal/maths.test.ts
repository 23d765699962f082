import fc from 'fast-check';
import { expect, it } from 'vitest';
import { seededRandom } from '../../lib/learn/random.js';
import { applyFilters, bandPass, bell } from '../../lib/signal/filter.js';
import { multiply, transposed } from '../../lib/signal/matrix.js';
import { cosineTransform, derivativeOf, momentsOf } from '../../lib/signal/statistics.js';
import { rootMeanSquare } from '../../lib/training/voice/effects.js';
import { sine, sound } from '../voice/synthetic.js';

it('multiplies matrices of any shape, with overlapping rows or transposed', () => {
  const size = fc.integer({ min: 1, max: 40 });
  const property = fc.property(
    size,
    size,
    size,
    size,
    fc.boolean(),
    (rows, columns, width, rowStep, flip) => {
      const random = seededRandom(rows);
      const filled = (length) => Float32Array.from({ length }, () => Math.floor(9 * random()) - 4);
      const view = { values: filled(rows * rowStep + columns), rows, columns, rowStep, columnStep: 1 };
      const a = flip ? transposed(view) : view;
      const [b, biases] = [filled(a.columns * width), filled(width)];
      const wanted = Array.from({ length: a.rows * width }, (_, at) => {
        const [row, column] = [Math.floor(at / width), at % width];
        let sum = biases[column];
        for (let k = 0; k < a.columns; k++)
          sum += a.values[row * a.rowStep + k * a.columnStep] * b[k * width + column];
        return Math.max(-5, sum);
      });
      return multiply(a, b, biases, -5).every((value, at) => value === wanted[at]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

it('takes moments, derivatives and cosine terms by their definitions', () => {
  const contour = Float32Array.of(2, 4, 4, 4, 5, 5, 7, 9);
  expect(momentsOf(contour)).toEqual({
    mean: 5,
    deviation: 2,
    skewness: 0.65625,
    kurtosis: 2.78125,
    minimum: 2,
    maximum: 9,
  });
  expect([...derivativeOf(contour)]).toEqual([2, 0, 0, 1, 0, 2, 2]);
  expect(Object.values(momentsOf(new Float32Array(0)))).toEqual([0, 0, 0, 0, 0, 0]);
  const second = Float32Array.from({ length: 50 }, (_, i) => Math.cos((2 * Math.PI * (i + 0.5)) / 50));
  expect(cosineTransform(second, 3)).toEqual([0, 0.5, 0].map((term) => expect.closeTo(term, 5)));
});

it.each([
  [bandPass(300, 3400), 1000, 0],
  [bandPass(300, 3400), 300, -3],
  [bandPass(300, 3400), 3400, -3],
  [bandPass(300, 3400), 150, -24.2],
  [[bell(1200, 1, -6)], 1200, -6],
])('filters with the designed gain (%#)', (sections, hz, gainDb) => {
  const settled = applyFilters(
    sound(1, (at) => Math.SQRT2 * sine(hz, at)),
    sections,
  ).subarray(4000);
  expect(20 * Math.log10(rootMeanSquare(settled))).toBeCloseTo(gainDb, 0.7);
});
