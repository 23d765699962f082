import { analyseFrames, type Frames, rowOf } from './frames.js';
import { HARMONICITY_ROW, PERIODICITY_ROW, PITCH_ROW } from './layout.js';

/** A frame is voiced when its waveform repeats and its spectrum has a comb, or one of them is very clear. */
const VOICING = 0.9;
const HARMONICITY_WEIGHT = 0.15;
const QUIETEST_VOICED_DB = 35;
/** The largest ratio between the pitches of neighbouring frames of one voiced stretch. */
const LARGEST_STEP = 1.2;
const SHORTEST_STRETCH_SAMPLES = 240;

/** The pitch of each frame in Hz, or 0 where it is unvoiced. Stretches too brief to be a voice are dropped. */
export function voicedPitch(frames: Frames, hopSamples: number): Float32Array {
  const pitch = rowOf(frames, PITCH_ROW).slice();
  const periodicity = rowOf(frames, PERIODICITY_ROW);
  const harmonicity = rowOf(frames, HARMONICITY_ROW);
  const quietest = frames.loudest * 10 ** (-QUIETEST_VOICED_DB / 10);
  let start = 0;
  for (let frame = 0; frame <= frames.count; frame++) {
    const voiced =
      frame < frames.count &&
      frames.energy[frame] > quietest &&
      periodicity[frame] + HARMONICITY_WEIGHT * harmonicity[frame] > VOICING;
    const step = voiced && frame > start ? pitch[frame] / pitch[frame - 1] : 0;
    if (step < LARGEST_STEP && step > 1 / LARGEST_STEP) continue;
    if ((frame - start) * hopSamples < SHORTEST_STRETCH_SAMPLES) pitch.fill(0, start, frame);
    if (!voiced && frame < frames.count) pitch[frame] = 0;
    start = voiced ? frame : frame + 1;
  }
  return pitch;
}

/** Pitch by subharmonic-to-harmonic ratio, from 50 Hz up, with frame `i` centred on sample `i * hopSamples`. */
export function trackPitch(samples: Float32Array, hopSamples: number, highestPitchHz: number): Float32Array {
  return voicedPitch(
    analyseFrames(samples, { hopSamples, highestPitchHz, silenceDb: QUIETEST_VOICED_DB }),
    hopSamples,
  );
}
