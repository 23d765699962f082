import { analyseFrames, type Frames, rowOf } from './frames.js';
import { HARMONICITY_ROW, PERIODICITY_ROW, PITCH_ROW } from './layout.js';

/** A frame is voiced when its waveform repeats and its spectrum has a comb, or one of them is very clear. */
const VOICING = 0.9;
const HARMONICITY_WEIGHT = 0.15;
const QUIETEST_VOICED_DB = 35;
/** The largest ratio between the pitches of neighbouring frames of one voiced stretch. */
const LARGEST_STEP = 1.2;
const SHORTEST_STRETCH_SAMPLES = 240;

function dropUnvoiced(
  pitch: Float32Array,
  periodicity: Float32Array,
  harmonicity: Float32Array,
  energy: Float32Array,
  quietest: number,
): void {
  for (let frame = 0; frame < pitch.length; frame++) {
    const voiced =
      energy[frame] > quietest && periodicity[frame] + HARMONICITY_WEIGHT * harmonicity[frame] > VOICING;
    if (!voiced) pitch[frame] = 0;
  }
}

function dropBriefStretches(pitch: Float32Array, fewestFrames: number): void {
  for (let start = 0, end = 1; start < pitch.length; end++) {
    const step = end < pitch.length ? pitch[end] / pitch[end - 1] : 0;
    if (step < LARGEST_STEP && step > 1 / LARGEST_STEP) continue;
    if (end - start < fewestFrames) while (start < end) pitch[start++] = 0;
    start = end;
  }
}

/** The pitch of each frame in Hz, or 0 where it is unvoiced. Stretches too brief to be a voice are dropped. */
export function voicedPitch(frames: Frames, hopSamples: number): Float32Array {
  const pitch = rowOf(frames, PITCH_ROW).slice();
  const quietest = frames.loudest * 10 ** (-QUIETEST_VOICED_DB / 10);
  dropUnvoiced(
    pitch,
    rowOf(frames, PERIODICITY_ROW),
    rowOf(frames, HARMONICITY_ROW),
    frames.energy,
    quietest,
  );
  dropBriefStretches(pitch, SHORTEST_STRETCH_SAMPLES / hopSamples);
  return pitch;
}

/** Pitch by subharmonic-to-harmonic ratio, from 50 Hz up, with frame `i` centred on sample `i * hopSamples`. */
export function trackPitch(samples: Float32Array, hopSamples: number, highestPitchHz: number): Float32Array {
  return voicedPitch(
    analyseFrames(samples, { hopSamples, highestPitchHz, silenceDb: QUIETEST_VOICED_DB }),
    hopSamples,
  );
}
