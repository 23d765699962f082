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

/** Null when next to nothing is voiced. */
export function traceContours(samples: Float32Array): Contours | null {
  const options = { hopSamples: HOP_SAMPLES, highestPitchHz: HIGHEST_PITCH_HZ, silenceDb: SILENCE_DB };
  const frames = analyseFrames(samples, options);
  const pitchHz = voicedPitch(frames, HOP_SAMPLES);
  const semitones = rowOf(frames, PITCH_ROW);
  const level = rowOf(frames, LEVEL_ROW);
  const voiced = new Float32Array(frames.count);
  let voicedCount = 0;
  let first = 0;
  let last = 0;
  let peakDb = -Infinity;
  for (let frame = 0; frame < frames.count; frame++) {
    if (pitchHz[frame] === 0) continue;
    if (voicedCount === 0) first = frame;
    last = frame;
    semitones[frame] = 12 * Math.log2(pitchHz[frame] / 100);
    voiced[voicedCount++] = semitones[frame];
    if (level[frame] > peakDb) peakDb = level[frame];
  }
  if (voicedCount < FEWEST_VOICED_FRAMES) return null;

  const sortedSemitones = voiced.subarray(0, voicedCount).sort();
  const medianSemitones = sortedSemitones[voicedCount >> 1];
  const gate = frames.loudest * 10 ** (-SILENCE_DB / 10);
  let held = semitones[first] - medianSemitones;
  for (let frame = 0; frame < frames.count; frame++) {
    if (pitchHz[frame] > 0) held = Math.max(-12, Math.min(12, semitones[frame] - medianSemitones));
    semitones[frame] = held;
    const fromPeak = frames.energy[frame] < gate ? -RANGE_DB : level[frame] - peakDb;
    level[frame] = Math.max(-RANGE_DB, Math.min(0, fromPeak));
  }
  const start = Math.max(1, first - MARGIN_FRAMES);
  const end = Math.min(frames.count - 1, last + 1 + MARGIN_FRAMES);
  return { frames, start, end, pitchHz, sortedSemitones, medianSemitones, peakDb };
}
