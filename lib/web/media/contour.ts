import { SAMPLE_RATE_HZ, type Span } from '../../call/recording.js';
import type { Turn } from '../../call/result.js';
import { analyseFrames } from '../../signal/frames.js';
import { voicedPitch } from '../../signal/pitch.js';

const HOP_SAMPLES = SAMPLE_RATE_HZ / 100;
const HIGHEST_PITCH_HZ = 600;
const RANGE_DB = 40;
const MOST_POINTS = 300;

/** One customer turn, at even steps from its start to its end. */
export interface Contour {
  /** Zero where the voice has no pitch. */
  pitchHz: number[];
  /** From 0, which is 40 dB under the turn's loudest moment, to 100. */
  energy: number[];
}

/** Null for everyone but the customer: an agent's voice is never measured. */
export function contourSpan({ role, channel, start, end }: Turn): Span | null {
  return role === 'customer' && channel !== null ? { channel, startSeconds: start, endSeconds: end } : null;
}

export function contourOf(samples: Float32Array): Contour {
  const frames = analyseFrames(samples, {
    hopSamples: HOP_SAMPLES,
    highestPitchHz: HIGHEST_PITCH_HZ,
    silenceDb: RANGE_DB,
  });
  const step = Math.ceil(frames.count / MOST_POINTS);
  const thinned = (values: Float32Array) => [...values].filter((_, frame) => frame % step === 0);
  const levelOf = (energy: number) => 1 + (10 * Math.log10(energy / frames.loudest)) / RANGE_DB;
  return {
    pitchHz: thinned(voicedPitch(frames, HOP_SAMPLES)).map(Math.round),
    energy: thinned(frames.energy).map((energy) => Math.round(100 * Math.max(0, levelOf(energy) || 0))),
  };
}
