// Pitch by the subharmonic-to-harmonic ratio (Sun 2002). The difference function of a candidate is the
// spectrum at its harmonics less the spectrum halfway between them.
import { RATE_HZ, WINDOW_SAMPLES } from '../layout';
import { BIN_HZ, power } from './fft';
import { add, all, at, mul, put, total } from './lanes';

const LOWEST_HZ: f32 = 50;
const STEPS_PER_OCTAVE = 24;
const CANDIDATES = 90;
const COMB_BINS = 104;
const MOST_HARMONICS = 12;
/** Below this ratio the subharmonics are too weak to be heard as the pitch. */
const SHR_THRESHOLD: f32 = 0.04;
const CORRELATED_SAMPLES = 160;

const candidateHz = memory.data(CANDIDATES * 4, 16);
/** Each comb is a run of teeth: a bin's offset, then the weights of that bin and of the next. */
const teeth = memory.data(CANDIDATES * (2 * MOST_HARMONICS + 1) * 12, 16);
const combEnds = memory.data(CANDIDATES * 4, 16);
const amplitude = memory.data((COMB_BINS + 1) * 16, 16);
const difference = memory.data(CANDIDATES * 16, 16);
const peaks = memory.data(16, 16);

function harmonicWeight(harmonic: i32, count: i32): f32 {
  return harmonic < 1 || harmonic > count ? 0 : <f32>harmonic ** -0.4;
}

export function preparePitch(): void {
  let tooth = teeth;
  for (let candidate = 0; candidate < CANDIDATES; candidate++) {
    const hz = <f32>(2 ** (<f64>candidate / STEPS_PER_OCTAVE) * LOWEST_HZ);
    const count = min(MOST_HARMONICS, <i32>((<f32>COMB_BINS * BIN_HZ) / hz - 0.5));
    let norm: f32 = 0;
    for (let n = 1; n <= count; n++) norm += harmonicWeight(n, count);
    for (let half = 1; half <= 2 * count + 1; half++) {
      const below = harmonicWeight(half >> 1, count);
      const signed: f32 = half & 1 ? <f32>-0.5 * (below + harmonicWeight((half >> 1) + 1, count)) : below;
      const weight = signed / <f32>norm ** 0.3;
      const bin = (<f32>half * hz) / BIN_HZ / 2;
      store<i32>(tooth, <i32>bin * 16);
      store<f32>(tooth, weight * (1 - (bin - floor(bin))), 4);
      store<f32>(tooth, weight * (bin - floor(bin)), 8);
      tooth += 12;
    }
    store<f32>(candidateHz + 4 * candidate, hz);
    store<usize>(combEnds + 4 * candidate, tooth);
  }
}

export function candidatesUpTo(highestHz: f32): i32 {
  return min(CANDIDATES, 1 + <i32>(STEPS_PER_OCTAVE * Math.log2(highestHz / LOWEST_HZ)));
}

/** Runs the combs over `power`, and returns the height of each lane's best one against its spectrum. */
export function combSpectra(candidates: i32): v128 {
  let sum = all(1e-12);
  for (let bin = 0; bin <= COMB_BINS; bin++) {
    // The root of the amplitude, so that one strong formant cannot outvote the other harmonics.
    const root = f32x4.sqrt(f32x4.sqrt(at(power, bin)));
    put(amplitude, bin, root);
    sum = add(sum, root);
  }
  let best = all(0);
  let bestAt = i32x4.splat(0);
  let tooth = teeth;
  for (let candidate = 0; candidate < candidates; candidate++) {
    let left = all(0);
    let right = all(0);
    for (const end = load<usize>(combEnds + 4 * candidate); tooth < end; tooth += 12) {
      const bin = load<usize>(tooth);
      left = add(left, mul(v128.load(bin, amplitude), v128.load32_splat(tooth, 4)));
      right = add(right, mul(v128.load(bin, amplitude + 16), v128.load32_splat(tooth, 8)));
    }
    const height = add(left, right);
    put(difference, candidate, height);
    bestAt = v128.bitselect(i32x4.splat(candidate), bestAt, f32x4.gt(height, best));
    best = f32x4.pmax(best, height);
  }
  v128.store(peaks, bestAt);
  return f32x4.div(mul(best, all(<f32>COMB_BINS)), sum);
}

function heightOf(candidate: i32, lane: i32): f32 {
  return load<f32>(difference + 16 * candidate + 4 * lane);
}

/** The global maximum, or the local one an octave above it when the subharmonics are weak. */
function chooseCandidate(lane: i32, candidates: i32): i32 {
  const first = load<i32>(peaks + 4 * lane);
  let second = first + STEPS_PER_OCTAVE - 1;
  if (second + 2 >= candidates) return first;
  for (let next = second + 1, last = second + 2; next <= last; next++) {
    if (heightOf(next, lane) > heightOf(second, lane)) second = next;
  }
  const low = heightOf(first, lane);
  const high = heightOf(second, lane);
  return high > 0 && (0.5 * (low - high)) / (low + high) < SHR_THRESHOLD ? second : first;
}

/** The normalised correlation of the middle of a frame with itself `lag` samples later. */
function correlation(frame: usize, lag: i32): f32 {
  const early = frame + 4 * ((WINDOW_SAMPLES - CORRELATED_SAMPLES - lag) >> 1);
  let product = all(0);
  let earlyPower = all(0);
  let latePower = all(0);
  for (let from = early; from < early + 4 * CORRELATED_SAMPLES; from += 16) {
    const a = v128.load(from);
    const b = v128.load(from + 4 * lag);
    product = add(product, mul(a, b));
    earlyPower = add(earlyPower, mul(a, a));
    latePower = add(latePower, mul(b, b));
  }
  return total(product) / (sqrt(total(earlyPower)) * sqrt(total(latePower)) + 1e-20);
}

/** Writes one lane's pitch, refined between the candidates by the waveform, and its periodicity. */
export function pickPitch(frame: usize, lane: i32, candidates: i32, pitch: usize, periodicity: usize): void {
  let lag = <i32>nearest(<f32>RATE_HZ / load<f32>(candidateHz + 4 * chooseCandidate(lane, candidates)));
  let before = correlation(frame, lag - 1);
  let here = correlation(frame, lag);
  let after = correlation(frame, lag + 1);
  for (let steps = 1 + (lag >> 5); steps > 0 && max(before, after) > here; steps--) {
    if (after > before) {
      before = here;
      here = after;
      after = correlation(frame, ++lag + 1);
    } else {
      after = here;
      here = before;
      before = correlation(frame, --lag - 1);
    }
  }
  const bend = before + after - 2 * here;
  const shift: f32 = max(before, after) <= here && bend < 0 ? (0.5 * (before - after)) / bend : 0;
  store<f32>(pitch, <f32>RATE_HZ / (<f32>lag + shift));
  store<f32>(periodicity, min<f32>(1, here - 0.25 * (before - after) * shift));
}
