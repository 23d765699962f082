import { analyseFrames, type Frames, rowOf } from '../signal/frames.js';
import { LEVEL_ROW, PITCH_ROW } from '../signal/layout.js';
import { voicedPitch } from '../signal/pitch.js';

export const HOP_SAMPLES = 128;
export const HIGHEST_PITCH_HZ = 600;
const SILENCE_DB = 38;
/** Anything further under the peak is the line and the room, not the voice. */
export const RANGE_DB = 26;
/** Consonants reach this far past the first and last vowel. */
const MARGIN_FRAMES = 4;
const FEWEST_VOICED_FRAMES = 4;

/** A few seconds of voice, cut down to where it sounds. Nothing here but `peakDb` depends on the gain. */
export interface Contours {
  /** Its pitch row is in semitones from `medianSemitones`, and its level row in dB from `peakDb`. */
  frames: Frames;
  /** The voice runs from frame `start` up to `end`. */
  start: number;
  end: number;
  /** Zero where the frame is unvoiced. */
  pitchHz: Float32Array;
  /** Of the voiced frames, in rising order, from 100 Hz. */
  sortedSemitones: Float32Array;
  medianSemitones: number;
  peakDb: number;
}

// Each loop over frames has a small function to itself, here and in the other features. The engine then compiles
// those alone, and not their callers with all that they call, which takes longer than analysing a call.

/** Rewrites the voiced frames of `pitch` in semitones from 100 Hz, and copies them to `voiced`. Returns their count. */
function toSemitones(pitchHz: Float32Array, pitch: Float32Array, voiced: Float32Array): number {
  let count = 0;
  for (let frame = 0; frame < pitchHz.length; frame++) {
    if (pitchHz[frame] > 0) voiced[count++] = pitch[frame] = 12 * Math.log2(pitchHz[frame] / 100);
  }
  return count;
}

function voicedPeak(pitchHz: Float32Array, level: Float32Array): number {
  let peak = -Infinity;
  for (let frame = 0; frame < level.length; frame++) {
    if (pitchHz[frame] > 0 && level[frame] > peak) peak = level[frame];
  }
  return peak;
}

/** An unvoiced frame holds the pitch before it. */
function centrePitch(pitchHz: Float32Array, pitch: Float32Array, first: number, median: number): void {
  let held = pitch[first] - median;
  for (let frame = 0; frame < pitch.length; frame++) {
    if (pitchHz[frame] > 0) held = Math.max(-12, Math.min(12, pitch[frame] - median));
    pitch[frame] = held;
  }
}

function centreLevel(energy: Float32Array, gate: number, level: Float32Array, peakDb: number): void {
  for (let frame = 0; frame < level.length; frame++) {
    level[frame] = energy[frame] < gate ? -RANGE_DB : Math.max(-RANGE_DB, Math.min(0, level[frame] - peakDb));
  }
}

/** Null when next to nothing is voiced. */
export function traceContours(samples: Float32Array): Contours | null {
  const options = { hopSamples: HOP_SAMPLES, highestPitchHz: HIGHEST_PITCH_HZ, silenceDb: SILENCE_DB };
  const frames = analyseFrames(samples, options);
  const pitchHz = voicedPitch(frames, HOP_SAMPLES);
  const pitch = rowOf(frames, PITCH_ROW);
  const level = rowOf(frames, LEVEL_ROW);
  const voiced = new Float32Array(frames.count);
  const voicedCount = toSemitones(pitchHz, pitch, voiced);
  if (voicedCount < FEWEST_VOICED_FRAMES) return null;

  const sortedSemitones = voiced.subarray(0, voicedCount).sort();
  const medianSemitones = sortedSemitones[voicedCount >> 1];
  const peakDb = voicedPeak(pitchHz, level);
  const first = pitchHz.findIndex(Boolean);
  centrePitch(pitchHz, pitch, first, medianSemitones);
  centreLevel(frames.energy, frames.loudest * 10 ** (-SILENCE_DB / 10), level, peakDb);
  const start = Math.max(1, first - MARGIN_FRAMES);
  const end = Math.min(frames.count - 1, pitchHz.findLastIndex(Boolean) + 1 + MARGIN_FRAMES);
  return { frames, start, end, pitchHz, sortedSemitones, medianSemitones, peakDb };
}
