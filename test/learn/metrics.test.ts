import { expect, it } from 'vitest';
import { bootstrapInterval, measure, wilsonInterval } from '../../lib/learn/metrics.js';
import { sum } from '../../lib/learn/rows.js';
import references from './fixtures/references.json';

const CLASSES = ['a', 'b', 'c'];

it("gives scikit-learn's UAR and macro-F1", () => {
  const { predicted, uar, macroF1 } = references.metrics;
  const outcomes = references.labels.map((label, i) => ({
    truth: CLASSES[label],
    predicted: CLASSES[predicted[i]],
  }));
  expect(measure(CLASSES, outcomes)).toMatchObject({
    uar: expect.closeTo(uar, 9),
    macroF1: expect.closeTo(macroF1, 9),
  });
});

it('leaves a class with no examples out of the means', () => {
  const outcomes = ['aa', 'ac', 'bb'].map(([truth, predicted]) => ({ truth, predicted }));
  expect(measure(CLASSES, outcomes)).toMatchObject({
    recall: { a: 0.5, b: 1, c: null },
    uar: 0.75,
    confusion: { a: { a: 1, b: 0, c: 1 } },
  });
});

it.each([
  [5, 10, 0.2366, 0.7634],
  [0, 100, 0, 0.037],
])("gives Wilson's interval for %i of %i", (successes, trials, low, high) => {
  expect(wilsonInterval(successes, trials)).toEqual({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

it('widens the bootstrap interval when examples come in like groups', () => {
  const mean = (values) => sum(values) / values.length;
  const groups = Array.from({ length: 20 }, (_, i) => Array(20).fill(i % 2));
  const grouped = bootstrapInterval(groups, mean);
  const loose = bootstrapInterval(
    groups.flat().map((value) => [value]),
    mean,
  );
  expect(loose).toEqual({ low: expect.closeTo(0.45, 1), high: expect.closeTo(0.55, 1) });
  expect(grouped.high - grouped.low).toBeGreaterThan(3 * (loose.high - loose.low));
});
