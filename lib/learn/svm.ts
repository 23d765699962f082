import { seededRandom, shuffled } from './random.js';
import { addScaled, dot } from './rows.js';

export interface Svm {
  weights: number[];
  bias: number;
}

export interface SvmOptions {
  /** The price of a margin violation, C. */
  cost?: number;
  weights?: ArrayLike<number>;
  /** The most passes over the rows. */
  iterations?: number;
}

/** Training stops when no dual variable's projected gradient is larger. */
const TOLERANCE = 0.01;

/** The margin: above zero for the positive class. */
export function scoreSvm({ weights, bias }: Svm, row: ArrayLike<number>): number {
  return dot(weights, row) + bias;
}

/**
 * A linear SVM with hinge loss, by dual coordinate descent (Hsieh et al. 2008). The bias is the weight of a
 * constant feature, so the other features should be of about unit size.
 */
export function fitSvm(
  rows: readonly ArrayLike<number>[],
  positive: readonly boolean[],
  { cost = 1, weights: rowWeights, iterations = 200 }: SvmOptions = {},
): Svm {
  const random = seededRandom(1);
  const weights = new Float64Array(rows[0].length);
  let bias = 0;
  const duals = new Float64Array(rows.length);
  const curvatures = rows.map((row) => dot(row, row) + 1);
  const indexes = rows.map((_, i) => i);

  for (let pass = 0; pass < iterations; pass++) {
    let steepest = 0;
    for (const i of shuffled(indexes, random)) {
      const sign = positive[i] ? 1 : -1;
      const gradient = sign * (dot(weights, rows[i]) + bias) - 1;
      const dual = Math.min(Math.max(duals[i] - gradient / curvatures[i], 0), cost * (rowWeights?.[i] ?? 1));
      if (dual === duals[i]) continue;
      steepest = Math.max(steepest, Math.abs(gradient));
      const step = sign * (dual - duals[i]);
      addScaled(weights, step, rows[i]);
      bias += step;
      duals[i] = dual;
    }
    if (steepest < TOLERANCE) break;
  }
  return { weights: Array.from(weights), bias };
}
