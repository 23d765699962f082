import { pick, seededRandom } from './random.js';
import { sum } from './rows.js';

export interface Outcome<Label> {
  truth: Label;
  predicted: Label;
}

export interface Metrics<Label extends string> {
  count: number;
  /** Null for a class with no examples. The two means leave such a class out. */
  recall: Record<Label, number | null>;
  /** Unweighted average recall. */
  uar: number;
  macroF1: number;
  /** Counts, by true class and then by predicted class. */
  confusion: Record<Label, Record<Label, number>>;
}

/** A 95% interval. */
export interface Interval {
  low: number;
  high: number;
}

const Z_95 = 1.959964;
const RESAMPLES = 400;

export function measure<Label extends string>(
  classes: readonly Label[],
  outcomes: readonly Outcome<Label>[],
): Metrics<Label> {
  const byClass = <Value>(valueFor: (label: Label) => Value) =>
    Object.fromEntries(classes.map((label) => [label, valueFor(label)])) as Record<Label, Value>;
  const confusion = byClass(() => byClass(() => 0));
  for (const { truth, predicted } of outcomes) confusion[truth][predicted]++;

  const actual = byClass((truth) => sum(Object.values(confusion[truth])));
  const called = byClass((predicted) => sum(classes.map((truth) => confusion[truth][predicted])));
  const present = classes.filter((label) => actual[label] > 0);
  const meanOf = (valueFor: (label: Label) => number) => sum(present.map(valueFor)) / present.length;
  return {
    count: outcomes.length,
    recall: byClass((label) => (actual[label] > 0 ? confusion[label][label] / actual[label] : null)),
    uar: meanOf((label) => confusion[label][label] / actual[label]),
    macroF1: meanOf((label) => (2 * confusion[label][label]) / (actual[label] + called[label])),
    confusion,
  };
}

/** Wilson's score interval for a share, which stays sensible for few trials and for shares near 0 or 1. */
export function wilsonInterval(successes: number, trials: number): Interval {
  if (trials === 0) return { low: 0, high: 1 };
  const padded = trials + Z_95 ** 2;
  const centre = (successes + Z_95 ** 2 / 2) / padded;
  const reach = (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + Z_95 ** 2 / 4)) / padded;
  return { low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

/** A percentile bootstrap that redraws whole groups, since one speaker's examples are not independent. */
export function bootstrapInterval<Item>(
  groups: readonly (readonly Item[])[],
  statistic: (items: Item[]) => number,
): Interval {
  const random = seededRandom(1);
  const values = Float64Array.from({ length: RESAMPLES }, () =>
    statistic(groups.flatMap(() => pick(groups, random))),
  ).sort();
  return { low: values[Math.floor(0.025 * RESAMPLES)], high: values[Math.ceil(0.975 * RESAMPLES) - 1] };
}
