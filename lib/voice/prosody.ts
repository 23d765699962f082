import { rowOf } from '../signal/frames.js';
import { LEVEL_ROW, PITCH_ROW, RATE_HZ } from '../signal/layout.js';
import { type Contours, HOP_SAMPLES } from './contours.js';

const FRAME_SECONDS = HOP_SAMPLES / RATE_HZ;
const QUANTILES = [0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.97];
/** From within a sound, through a syllable, to a phrase. */
const LAGS = [1, 2, 4, 8, 16, 32];

function quantilesOf(sorted: Float32Array): number[] {
  return QUANTILES.map((share) => sorted[Math.floor(share * sorted.length)]);
}

/** How far a contour moves over `lag` frames, and whether it rises or falls the more abruptly. */
function movementOf(contour: Float32Array, lag: number): number[] {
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
  return [
    Math.sqrt(distance / count),
    distance / Math.sqrt(squares * count + 1),
    signedSquares / (squares + 1),
  ];
}

/** Fills `steps` with the pitch's steps within voiced stretches, and counts what it meets. */
function followPitch({ start, end, pitchHz }: Contours, pitch: Float32Array, steps: Float32Array) {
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
  return { count, stretches, held, turns };
}

/** Voiced stretches, and the pitch's steps within them. A voice never holds a pitch as an instrument does. */
function melodyOf(contours: Contours): number[] {
  const steps = new Float32Array(contours.end - contours.start);
  const { count, stretches, held, turns } = followPitch(contours, rowOf(contours.frames, PITCH_ROW), steps);
  const seconds = steps.length * FRAME_SECONDS;
  return [count / steps.length, stretches / (seconds + 0.2), held / (count + 1), turns / (count + 1)].concat(
    quantilesOf(steps.subarray(0, Math.max(1, count)).sort()),
  );
}

/** The height, range and movement of pitch and level. */
export function describeProsody(contours: Contours): number[] {
  const { frames, start, end, sortedSemitones, medianSemitones } = contours;
  const level = rowOf(frames, LEVEL_ROW).subarray(start, end);
  const pitch = rowOf(frames, PITCH_ROW).subarray(start, end);
  return [medianSemitones].concat(
    ...[pitch.toSorted(), sortedSemitones, level.toSorted()].map(quantilesOf),
    melodyOf(contours),
    ...LAGS.map((lag) => movementOf(level, lag).concat(movementOf(pitch, lag))),
  );
}
