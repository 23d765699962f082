import { expect, it } from 'vitest';
import { fitSvm, scoreSvm } from '../../lib/learn/svm.js';
import references from './fixtures/references.json';

it("gives scikit-learn's margins", () => {
  const { rows, labels, weights } = references;
  const positive = labels.map((label) => label === 1);
  const svm = fitSvm(rows, positive, { cost: 0.5, weights, iterations: 2000 });
  expect(rows.map((row) => scoreSvm(svm, row))).toEqual(references.svm.map((m) => expect.closeTo(m, 1)));
});

it('puts the widest margin between separable classes', () => {
  const svm = fitSvm([[-2], [-5], [2], [3]], [false, false, true, true], { cost: 100 });
  expect(svm).toEqual({ weights: [expect.closeTo(0.5, 2)], bias: expect.closeTo(0, 1) });
});
