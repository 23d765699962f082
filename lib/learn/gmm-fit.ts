import { CholeskyDecomposition, inverse, Matrix } from 'ml-matrix';
import { type Covariance, type Gmm, type GmmComponent, scoreComponents } from './gmm.js';
import { type Random, seededRandom } from './random.js';
import { addScaled, sum } from './rows.js';
import { logSumExp } from './softmax.js';

export interface GmmOptions {
  components: number;
  covariance: Covariance;
  weights?: ArrayLike<number>;
  /** Added to every variance, so that no component collapses. The default suits standardised features. */
  varianceFloor?: number;
  /** The most rounds of EM. */
  iterations?: number;
  /** Where EM starts, in place of a seeded choice of centres. */
  initial?: Gmm;
  seed?: number;
}

type Rows = readonly ArrayLike<number>[];

/** EM stops when the mean log-likelihood gains less than this. */
const TOLERANCE = 1e-4;
/** A component with a smaller share of the data is dropped, and a smaller share of a row is ignored. */
const NEGLIGIBLE = 1e-10;

/** Fits by EM. Rows with too few distinct values give fewer components than were asked for. */
export function fitGmm(rows: Rows, options: GmmOptions): Gmm {
  const { covariance, varianceFloor = 1e-3, iterations = 50, seed = 1 } = options;
  if (rows.length === 0) throw new RangeError('A mixture needs at least one row.');
  const shares = Float64Array.from(rows, (_, i) => options.weights?.[i] ?? 1);
  const totalWeight = sum(shares);
  for (let i = 0; i < shares.length; i++) shares[i] /= totalWeight;

  const maximise = (memberships: Float64Array[]): Gmm => ({
    covariance,
    components: memberships
      .filter((membership) => sum(membership) > NEGLIGIBLE)
      .map((membership) => fitComponent(rows, membership, covariance, varianceFloor)),
  });

  let gmm =
    options.initial ?? maximise(seedMemberships(rows, shares, options.components, seededRandom(seed)));
  let previous = -Infinity;
  for (let round = 0; round < iterations; round++) {
    const { memberships, logLikelihood } = expect(gmm, rows, shares);
    if (Math.abs(logLikelihood - previous) < TOLERANCE) break;
    previous = logLikelihood;
    gmm = maximise(memberships);
  }
  return gmm;
}

function expect(gmm: Gmm, rows: Rows, shares: Float64Array) {
  const memberships = gmm.components.map(() => new Float64Array(rows.length));
  let logLikelihood = 0;
  rows.forEach((row, i) => {
    const scores = scoreComponents(gmm, row);
    const total = logSumExp(scores);
    logLikelihood += shares[i] * total;
    for (let k = 0; k < scores.length; k++) memberships[k][i] = shares[i] * Math.exp(scores[k] - total);
  });
  return { memberships, logLikelihood };
}

/** k-means++ seeding: each new centre is drawn in proportion to its squared distance from the others. */
function seedMemberships(rows: Rows, shares: Float64Array, count: number, random: Random): Float64Array[] {
  const nearest = new Int32Array(rows.length);
  const distances = new Float64Array(rows.length).fill(Infinity);
  for (let k = 0; k < count; k++) {
    const centre = rows[draw(k === 0 ? shares : shares.map((share, i) => share * distances[i]), random)];
    rows.forEach((row, i) => {
      let distance = 0;
      for (let j = 0; j < row.length; j++) distance += (row[j] - centre[j]) ** 2;
      if (distance >= distances[i]) return;
      distances[i] = distance;
      nearest[i] = k;
    });
  }
  return Array.from({ length: count }, (_, k) => shares.map((share, i) => (nearest[i] === k ? share : 0)));
}

function draw(odds: Float64Array, random: Random): number {
  let left = random() * sum(odds);
  let index = 0;
  while (index < odds.length - 1 && left >= odds[index]) left -= odds[index++];
  return index;
}

function fitComponent(
  rows: Rows,
  membership: Float64Array,
  covariance: Covariance,
  varianceFloor: number,
): GmmComponent {
  const weight = sum(membership);
  const size = rows[0].length;
  const mean = new Float64Array(size);
  for (let i = 0; i < rows.length; i++) addScaled(mean, membership[i] / weight, rows[i]);

  const full = covariance === 'full';
  const moments = new Float64Array(full ? size * size : size);
  const centred = new Float64Array(size);
  for (let i = 0; i < rows.length; i++) {
    const share = membership[i] / weight;
    if (share < NEGLIGIBLE) continue;
    for (let j = 0; j < size; j++) {
      centred[j] = rows[i][j] - mean[j];
      const scaled = share * centred[j];
      if (full) for (let k = 0; k <= j; k++) moments[j * size + k] += scaled * centred[k];
      else moments[j] += scaled * centred[j];
    }
  }
  const whitening = full
    ? whiten(moments, size, varianceFloor)
    : Array.from(moments, (variance) => 1 / Math.sqrt(variance + varianceFloor));
  return { weight, mean: Array.from(mean), whitening };
}

function whiten(lowerMoments: Float64Array, size: number, varianceFloor: number): number[] {
  const lower = Matrix.from1DArray(size, size, lowerMoments);
  const covariance = Matrix.add(lower, lower.transpose());
  for (let j = 0; j < size; j++) covariance.set(j, j, lower.get(j, j) + varianceFloor);
  return inverse(new CholeskyDecomposition(covariance).lowerTriangularMatrix)
    .to2DArray()
    .flatMap((row, j) => row.slice(0, j + 1));
}
