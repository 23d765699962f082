import { minimise } from './minimise.js';
import { addScaled, dot, type Row } from './rows.js';
import { logSumExp, softmax } from './softmax.js';

/** Multinomial logistic regression. */
export interface Logistic {
  /** A row a class. */
  weights: number[][];
  biases: number[];
}

/** A class's index, or a probability for each class. */
export type Target = number | ArrayLike<number>;

export interface LogisticOptions {
  classes: number;
  /** How many features there are. Only sparse rows need it. */
  dimensions?: number;
  weights?: ArrayLike<number>;
  /** The loss is Σ weight × cross-entropy + l2 / 2 × ‖weights‖², so this is 1 / C. One value, or one a feature. */
  l2?: number | ArrayLike<number>;
  /** For adapting: the penalty pulls toward this model in place of zero, and holds its biases too. */
  prior?: Logistic;
  iterations?: number;
}

function logitsOf({ weights, biases }: Logistic, row: Row): number[] {
  return weights.map((classWeights, k) => dot(classWeights, row) + biases[k]);
}

/** A probability for each class. */
export function scoreLogistic(model: Logistic, row: Row): number[] {
  return softmax(logitsOf(model, row));
}

export function fitLogistic(
  rows: readonly Row[],
  targets: readonly Target[],
  options: LogisticOptions,
): Logistic {
  const { classes, l2 = 1, prior, iterations = 200 } = options;
  const dimensions = options.dimensions ?? (rows[0] as ArrayLike<number>).length;
  // Each class's weights are followed by its bias.
  const stride = dimensions + 1;
  const byClass = (flat: Float64Array) =>
    Array.from({ length: classes }, (_, k) => flat.subarray(k * stride, (k + 1) * stride));

  const centre = new Float64Array(classes * stride);
  if (prior) centre.set(prior.weights.flatMap((weights, k) => [...weights, prior.biases[k]]));
  const penalties = Float64Array.from({ length: stride }, (_, j) => {
    if (j === dimensions) return prior ? 1 : 0;
    return typeof l2 === 'number' ? l2 : l2[j];
  });
  const wanted = new Float64Array(rows.length * classes);
  targets.forEach((target, i) => {
    if (typeof target === 'number') wanted[i * classes + target] = 1;
    else wanted.set(target, i * classes);
  });

  const logits = new Float64Array(classes);
  const objective = (point: Float64Array, gradient: Float64Array): number => {
    const weights = byClass(point);
    const gradients = byClass(gradient);
    let loss = 0;
    for (let i = 0; i < rows.length; i++) {
      const rowWeight = options.weights?.[i] ?? 1;
      for (let k = 0; k < classes; k++) logits[k] = dot(weights[k], rows[i]) + weights[k][dimensions];
      const total = logSumExp(logits);
      for (let k = 0; k < classes; k++) {
        const share = wanted[i * classes + k];
        loss += rowWeight * share * (total - logits[k]);
        const error = rowWeight * (Math.exp(logits[k] - total) - share);
        addScaled(gradients[k], error, rows[i]);
        gradients[k][dimensions] += error;
      }
    }
    for (let at = 0; at < point.length; at++) {
      const offset = point[at] - centre[at];
      const pull = penalties[at % stride] * offset;
      loss += (pull * offset) / 2;
      gradient[at] += pull;
    }
    return loss;
  };

  const fitted = byClass(minimise(objective, centre, iterations));
  return {
    weights: fitted.map((values) => Array.from(values.subarray(0, dimensions))),
    biases: fitted.map((values) => values[dimensions]),
  };
}
