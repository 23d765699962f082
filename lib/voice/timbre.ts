import { rowOf } from '../signal/frames.js';
import { LEVEL_ROW, PITCH_ROW, ROWS, SUMS } from '../signal/layout.js';
import { weightedSums } from '../signal/sums.js';
import { type Contours, RANGE_DB } from './contours.js';

/** The ways of weighting frames: three kinds of sound, then three trends across the vowels. */
const [VOWELS, STRESSED, CONSONANTS, BY_TIME, BY_PITCH, BY_LEVEL, WEIGHTINGS] = [0, 1, 2, 3, 4, 5, 6];
const STRESS_DB = 9;

function weighFrames({ frames, start, end, pitchHz }: Contours) {
  const { stride } = frames;
  const level = rowOf(frames, LEVEL_ROW);
  const pitch = rowOf(frames, PITCH_ROW);
  const weights = new Float32Array(WEIGHTINGS * stride);
  const totals = new Float64Array(WEIGHTINGS);
  for (let frame = start; frame < end; frame++) {
    // Slopes read both neighbours, so those must be audible too.
    const quietest = Math.min(level[frame - 1], level[frame], level[frame + 1]);
    const audible = Math.min(1, (quietest + RANGE_DB) / 12);
    if (pitchHz[frame] === 0) {
      totals[CONSONANTS] += weights[CONSONANTS * stride + frame] = audible;
      continue;
    }
    const stress = Math.max(0, 1 + level[frame] / STRESS_DB);
    totals[VOWELS] += weights[VOWELS * stride + frame] = audible;
    totals[STRESSED] += weights[STRESSED * stride + frame] = stress;
    totals[BY_TIME] += weights[BY_TIME * stride + frame] = (audible * (frame - start)) / (end - start);
    totals[BY_PITCH] += weights[BY_PITCH * stride + frame] = audible * Math.tanh(pitch[frame] / 4);
    totals[BY_LEVEL] += weights[BY_LEVEL * stride + frame] = (audible * level[frame]) / RANGE_DB;
  }
  return { weights, totals };
}

/**
 * Appends what each contour is on stressed vowels, how it varies, and how it moves with time, pitch and level.
 * A line's colouring adds a constant to the spectral contours, so it shifts only the first of these.
 */
export function describeTimbre(contours: Contours, features: number[]): void {
  const { weights, totals } = weighFrames(contours);
  const sums = weightedSums(contours.frames, weights);
  const vowels = totals[VOWELS] + 1e-6;
  for (let row = 0; row < ROWS; row++) {
    const at = row * SUMS;
    const mean = sums[at] / vowels;
    // Of a weighting's sum, the part that the mean does not explain.
    const excess = (weighting: number) => sums[weighting * ROWS * SUMS + at] - mean * totals[weighting];
    const deviation = Math.sqrt(Math.max(0, sums[at + 1] / vowels - mean * mean));
    features.push(
      mean,
      Math.log(deviation + 0.01),
      Math.log(sums[at + 2] / vowels + 0.01),
      Math.log(sums[at + 3] / vowels + 0.01),
      excess(STRESSED) / (totals[STRESSED] + 1),
      excess(CONSONANTS) / (totals[CONSONANTS] + 3),
      excess(BY_TIME) / vowels,
      excess(BY_PITCH) / vowels,
      excess(BY_LEVEL) / vowels,
    );
  }
}
