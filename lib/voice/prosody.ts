import { rowOf } from '../signal/frames.js';
import { LEVEL_ROW, PITCH_ROW, RATE_HZ } from '../signal/layout.js';
import { type Contours, HOP_SAMPLES } from './contours.js';

const FRAME_SECONDS = HOP_SAMPLES / RATE_HZ;
const QUANTILES = [0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.97];
/** From within a sound, through a syllable, to a phrase. */
const LAGS = [1, 2, 4, 8, 16, 32];

function pushQuantiles(sorted: Float32Array, origin: number, features: number[]): void {
  for (let i = 0; i < QUANTILES.length; i++) {
    features.push(sorted[Math.floor(QUANTILES[i] * sorted.length)] - origin);
  }
}

/** How far a contour moves over `lag` frames, and whether it rises or falls the more abruptly. */
function pushMovement(contour: Float32Array, lag: number, features: number[]): void {
  let distance = 0;
  let squares = 0;
  let signedSquares = 0;
  for (let frame = lag; frame < contour.length; frame++) {
    const change = contour[frame] - contour[frame - lag];
    const size = Math.abs(change);
    distance += size;
    squares += size * size;
    signedSquares += size * change;
  }
  const count = Math.max(1, contour.length - lag);
  features.push(
    Math.sqrt(distance / count),
    distance / Math.sqrt(squares * count + 1),
    signedSquares / (squares + 1),
  );
}

/** Voiced stretches, and the pitch's steps within them. A voice never holds a pitch as an instrument does. */
function pushMelody({ frames, start, end, pitchHz }: Contours, features: number[]): void {
  const pitch = rowOf(frames, PITCH_ROW);
  const steps = new Float32Array(end - start);
  let count = 0;
  let stretches = 0;
  let held = 0;
  let turns = 0;
  for (let frame = start; frame < end; frame++) {
    if (pitchHz[frame] === 0) continue;
    if (pitchHz[frame - 1] === 0) {
      stretches++;
      continue;
    }
    const step = pitch[frame] - pitch[frame - 1];
    if (Math.abs(step) < 0.03) held++;
    if (count > 0 && step * steps[count - 1] < 0) turns++;
    steps[count++] = Math.max(-2, Math.min(2, step));
  }
  const seconds = (end - start) * FRAME_SECONDS;
  features.push(count / (end - start), stretches / (seconds + 0.2), held / (count + 1), turns / (count + 1));
  pushQuantiles(steps.subarray(0, Math.max(1, count)).sort(), 0, features);
}

/** Appends the height, range and movement of pitch and level. */
export function describeProsody(contours: Contours, features: number[]): void {
  const { frames, start, end, sortedSemitones, medianSemitones } = contours;
  const level = rowOf(frames, LEVEL_ROW).subarray(start, end);
  const pitch = rowOf(frames, PITCH_ROW).subarray(start, end);
  features.push(medianSemitones);
  pushQuantiles(pitch.toSorted(), 0, features);
  pushQuantiles(sortedSemitones, 0, features);
  pushQuantiles(level.toSorted(), 0, features);
  pushMelody(contours, features);
  for (let i = 0; i < LAGS.length; i++) {
    pushMovement(level, LAGS[i], features);
    pushMovement(pitch, LAGS[i], features);
  }
}
