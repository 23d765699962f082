import { expect, it } from 'vitest';
import { fitLogistic, scoreLogistic } from '../../lib/learn/logistic.js';
import references from './fixtures/references.json';

const { rows, labels, weights } = references;
const OPTIONS = { classes: 3, weights, l2: 2 };
const closeTo = (values) => values.map((value) => expect.closeTo(value, 2));

it("gives scikit-learn's probabilities", () => {
  const model = fitLogistic(rows, labels, OPTIONS);
  expect(rows.map((row) => scoreLogistic(model, row))).toEqual(references.logistic.map(closeTo));
});

it('fits sparse rows as it does dense ones', () => {
  const sparse = rows.map(([a, b, c]) => ({ indexes: [7, 0, 3], values: [a, b, c] }));
  const model = fitLogistic(sparse, labels, { ...OPTIONS, dimensions: 9 });
  expect(sparse.map((row) => scoreLogistic(model, row))).toEqual(references.logistic.map(closeTo));
});

it('learns soft targets', () => {
  const model = fitLogistic([[1]], [[0.7, 0.2, 0.1]], { classes: 3 });
  expect(scoreLogistic(model, [1])).toEqual(closeTo([0.7, 0.2, 0.1]));
});

it('moves from a prior toward new examples, and less under a stronger penalty', () => {
  const prior = fitLogistic(rows, labels, OPTIONS);
  const row = [2, 1, -1];
  const adapted = (l2) => scoreLogistic(fitLogistic([row], [2], { classes: 3, prior, l2 }), row)[2];
  expect(adapted(1000)).toBeGreaterThan(scoreLogistic(prior, row)[2]);
  expect(adapted(1000)).toBeLessThan(0.1);
  expect(adapted(0.1)).toBeGreaterThan(0.9);
});
