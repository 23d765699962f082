import {
  CONTRAST_BANDS,
  CONTRAST_ROW,
  HARMONICITY_ROW,
  LEVEL_ROW,
  MEL_BANDS,
  MEL_ROW,
  PERIODICITY_ROW,
  PITCH_ROW,
} from '../signal/layout.js';
import { type Contours, RANGE_DB } from './contours.js';

/** Values a frame: voicing, pitch twice, level, periodicity, harmonicity, the contrasts and the mel bands. */
export const TRACK_WIDTH = 6 + CONTRAST_BANDS + MEL_BANDS;
/** Bytes hold the values at this many steps to about a deviation, so that a training set fits in memory. */
export const TRACK_UNIT = 24;
/** The network's reach: it gives one row for this many frames, and one more for every `TRACK_STEP`. */
export const TRACK_REACH = 12;
export const TRACK_STEP = 4;

/** Half of the turn's own spectrum is taken for the line's colouring, and half for the voice's. */
const COLOURING_SHARE = 0.5;
const USUAL_BAND_DB = -22;

const rowsFrom = (first: number, length: number) => Array.from({ length }, (_, index) => first + index);
const CONTRAST_ROWS = rowsFrom(CONTRAST_ROW, CONTRAST_BANDS);
const MEL_ROWS = rowsFrom(MEL_ROW, MEL_BANDS);

/** Writes `(row − centre) × factor × gain` into one column of the track. */
function writeColumn(
  track: Int8Array,
  column: number,
  row: Float32Array,
  centre: number,
  factor: number,
  gains: Float32Array,
): void {
  for (let frame = 0, at = column; frame < gains.length; frame++, at += TRACK_WIDTH) {
    const value = (row[frame] - centre) * factor * gains[frame];
    track[at] = Math.max(-127, Math.min(127, value));
  }
}

function weightedMean(row: Float32Array, weights: Float32Array): number {
  let sum = 0;
  let total = 1e-6;
  for (let frame = 0; frame < weights.length; frame++) {
    sum += weights[frame] * row[frame];
    total += weights[frame];
  }
  return sum / total;
}

function fadePauses(
  level: Float32Array,
  pitchHz: Float32Array,
  audible: Float32Array,
  voiced: Float32Array,
): void {
  for (let frame = 0; frame < audible.length; frame++) {
    audible[frame] = Math.min(1, (level[frame] + RANGE_DB) / 10);
    voiced[frame] = pitchHz[frame] > 0 ? audible[frame] : 0;
  }
}

/** The contours frame by frame, fading to zeros in the pauses so that the background says nothing. */
export function trackOf({ frames, start, end, pitchHz, medianSemitones }: Contours): Int8Array {
  const count = end - start;
  const row = (index: number) => frames.rows.subarray(index * frames.stride + start);
  const audible = new Float32Array(count);
  const voiced = new Float32Array(count);
  fadePauses(row(LEVEL_ROW), pitchHz.subarray(start), audible, voiced);

  const length = Math.max(TRACK_REACH, TRACK_STEP * Math.ceil(count / TRACK_STEP + 1));
  const track = new Int8Array(length * TRACK_WIDTH);
  let column = 0;
  const write = (values: Float32Array, centre: number, deviation: number, gains: Float32Array) =>
    writeColumn(track, column++, values, centre, TRACK_UNIT / deviation, gains);
  write(voiced, 0.5, 0.5, audible);
  write(row(PITCH_ROW), 0, 2.5, voiced);
  write(row(PITCH_ROW), 11 - medianSemitones, 6, voiced);
  write(row(LEVEL_ROW), -13, 7, audible);
  write(row(PERIODICITY_ROW), 0.75, 0.25, audible);
  write(row(HARMONICITY_ROW), 2.5, 1.5, audible);
  for (const index of CONTRAST_ROWS) write(row(index), 4, 3, audible);
  MEL_ROWS.map(row).forEach((values) => {
    const centre = COLOURING_SHARE * weightedMean(values, audible) + (1 - COLOURING_SHARE) * USUAL_BAND_DB;
    write(values, centre, 8, audible);
  });
  return track;
}
