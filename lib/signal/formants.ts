import { RATE_HZ } from './layout.js';
import { multiply } from './matrix.js';

const ORDER = 10;
const WINDOW = 200;
const PRE_EMPHASIS = 0.95;
const GRID_POINTS = 128;
const GRID_HZ = RATE_HZ / 2 / GRID_POINTS;
const LOWEST_HZ = 200;

let tables: { taper: Float32Array; waves: Float32Array } | undefined;

function makeTables() {
  const taper = Float32Array.from(
    { length: WINDOW },
    (_, i) => 0.54 - 0.46 * Math.cos((2 * Math.PI * i) / (WINDOW - 1)),
  );
  // For each lag, its cosine at every point of the grid and then its sine.
  const waves = Float32Array.from({ length: (ORDER + 1) * 2 * GRID_POINTS }, (_, i) => {
    const angle = (Math.floor(i / (2 * GRID_POINTS)) * Math.PI * (i % GRID_POINTS)) / GRID_POINTS;
    return i % (2 * GRID_POINTS) < GRID_POINTS ? Math.cos(angle) : Math.sin(angle);
  });
  return { taper, waves };
}

/** The predictor's polynomial, by autocorrelation and Levinson's recursion. */
function predictor(frame: Float32Array): Float32Array {
  const correlations = new Float64Array(ORDER + 1);
  for (let lag = 0; lag <= ORDER; lag++) {
    let sum = 0;
    for (let i = lag; i < frame.length; i++) sum += frame[i] * frame[i - lag];
    correlations[lag] = sum;
  }
  const polynomial = new Float32Array(ORDER + 1).fill(1, 0, 1);
  let error = correlations[0] * 1.00001 + 1e-20;
  for (let order = 1; order <= ORDER; order++) {
    let residue = 0;
    for (let i = 0; i < order; i++) residue += polynomial[i] * correlations[order - i];
    const reflection = -residue / error;
    for (let i = 0; 2 * i <= order; i++) {
      const low = polynomial[i];
      const high = polynomial[order - i];
      polynomial[i] = low + reflection * high;
      polynomial[order - i] = high + reflection * low;
    }
    error *= 1 - reflection * reflection;
  }
  return polynomial;
}

/** The resonances of the 25 ms around sample `centre`, in Hz from the lowest: the peaks of its LPC envelope. */
export function formantsAt(samples: Float32Array, centre: number): number[] {
  tables ??= makeTables();
  const frame = tables.taper.slice();
  for (let i = 0, at = centre - WINDOW / 2; i < WINDOW; i++, at++) {
    frame[i] *= at > 0 && at < samples.length ? samples[at] - PRE_EMPHASIS * samples[at - 1] : 0;
  }
  const polynomial = { values: predictor(frame), rows: 1, columns: ORDER + 1, rowStep: 0, columnStep: 1 };
  const response = multiply(polynomial, tables.waves);
  const inverse = (point: number) => response[point] ** 2 + response[GRID_POINTS + point] ** 2;
  const formants: number[] = [];
  for (let point = Math.ceil(LOWEST_HZ / GRID_HZ); point < GRID_POINTS - 1; point++) {
    const before = inverse(point - 1);
    const here = inverse(point);
    const after = inverse(point + 1);
    if (here < before && here <= after) {
      formants.push(GRID_HZ * (point + (0.5 * (before - after)) / (before - 2 * here + after)));
    }
  }
  return formants;
}
