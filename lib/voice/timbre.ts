import { rowOf } from '../signal/frames.js';
import { LEVEL_ROW, PITCH_ROW, ROWS, SUMS } from '../signal/layout.js';
import { weightedSums } from '../signal/sums.js';
import { type Contours, RANGE_DB } from './contours.js';

/** The ways of weighting frames: three kinds of sound, then three trends across the vowels. */
const [VOWELS, STRESSED, CONSONANTS, BY_TIME, BY_PITCH, BY_LEVEL, WEIGHTINGS] = [0, 1, 2, 3, 4, 5, 6];
const STRESS_DB = 9;

const FEATURES_PER_ROW = 9;

/** Fills one row of `weights` for each weighting. */
function weighFrames(
  { frames, start, end, pitchHz }: Contours,
  level: Float32Array,
  pitch: Float32Array,
  weights: Float32Array,
): void {
  const { stride } = frames;
  for (let frame = start; frame < end; frame++) {
    // Slopes read both neighbours, so those must be audible too.
    const here = level[frame];
    const audible = Math.min(1, (Math.min(level[frame - 1], here, level[frame + 1]) + RANGE_DB) / 12);
    if (pitchHz[frame] === 0) {
      weights[CONSONANTS * stride + frame] = audible;
      continue;
    }
    weights[VOWELS * stride + frame] = audible;
    weights[STRESSED * stride + frame] = Math.max(0, 1 + here / STRESS_DB);
    weights[BY_TIME * stride + frame] = (audible * (frame - start)) / (end - start);
    weights[BY_PITCH * stride + frame] = audible * Math.tanh(pitch[frame] / 4);
    weights[BY_LEVEL * stride + frame] = (audible * here) / RANGE_DB;
  }
}

function totalsOf(weights: Float32Array, stride: number): Float64Array {
  const totals = new Float64Array(WEIGHTINGS);
  for (let at = 0; at < weights.length; at++) totals[(at / stride) | 0] += weights[at];
  return totals;
}

function describeRows(sums: Float32Array, totals: Float64Array, features: Float32Array): void {
  const vowels = totals[VOWELS] + 1e-6;
  for (let at = 0, to = 0; at < ROWS * SUMS; at += SUMS) {
    const mean = sums[at] / vowels;
    features[to++] = mean;
    features[to++] = Math.log(Math.sqrt(Math.max(0, sums[at + 1] / vowels - mean * mean)) + 0.01);
    for (let sum = 2; sum < SUMS; sum++) features[to++] = Math.log(sums[at + sum] / vowels + 0.01);
    for (let weighting = STRESSED; weighting < WEIGHTINGS; weighting++) {
      // Of a weighting's sum, the part that the mean does not explain.
      const excess = sums[weighting * ROWS * SUMS + at] - mean * totals[weighting];
      features[to++] =
        excess / (weighting < BY_TIME ? totals[weighting] + (weighting === STRESSED ? 1 : 3) : vowels);
    }
  }
}

/**
 * What each contour is on vowels, how it varies, and how it moves with stress, time, pitch and level.
 * A line's colouring adds a constant to the spectral contours, so it shifts only the first of these.
 */
export function describeTimbre(contours: Contours): Float32Array {
  const { frames } = contours;
  const weights = new Float32Array(WEIGHTINGS * frames.stride);
  weighFrames(contours, rowOf(frames, LEVEL_ROW), rowOf(frames, PITCH_ROW), weights);
  const features = new Float32Array(ROWS * FEATURES_PER_ROW);
  describeRows(weightedSums(frames, weights), totalsOf(weights, frames.stride), features);
  return features;
}
