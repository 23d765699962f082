export interface Moments {
  mean: number;
  deviation: number;
  skewness: number;
  kurtosis: number;
  minimum: number;
  maximum: number;
}

/** All zero for an empty contour. */
export function momentsOf(contour: Float32Array): Moments {
  const count = contour.length || 1;
  let sum = 0;
  let minimum = contour[0] ?? 0;
  let maximum = minimum;
  for (let i = 0; i < contour.length; i++) {
    sum += contour[i];
    minimum = Math.min(minimum, contour[i]);
    maximum = Math.max(maximum, contour[i]);
  }
  const mean = sum / count;
  let second = 0;
  let third = 0;
  let fourth = 0;
  for (let i = 0; i < contour.length; i++) {
    const offset = contour[i] - mean;
    const square = (offset * offset) / count;
    second += square;
    third += square * offset;
    fourth += square * offset * offset;
  }
  const deviation = Math.sqrt(second);
  const varies = maximum > minimum;
  const skewness = varies ? third / (second * deviation) : 0;
  return { mean, deviation, skewness, kurtosis: varies ? fourth / (second * second) : 0, minimum, maximum };
}

/** The change from each frame to the next. */
export function derivativeOf(contour: Float32Array): Float32Array {
  const changes = contour.slice(1);
  for (let i = 0; i < changes.length; i++) changes[i] -= contour[i];
  return changes;
}

/** DCT-II coefficients 1 to `count`, divided by the length so that they describe shape and not duration. */
export function cosineTransform(contour: Float32Array, count: number): number[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = (Math.PI * (index + 1)) / contour.length;
    let sum = 0;
    for (let i = 0; i < contour.length; i++) sum += contour[i] * Math.cos(angle * (i + 0.5));
    return sum / (contour.length || 1);
  });
}
