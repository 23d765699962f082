import { STEP_SAMPLES } from './graphs/whisper-shape.js';

/** The mean power of each of the encoder's steps. */
export function stepPowers(samples: Float32Array): Float64Array {
  const powers = new Float64Array(Math.ceil(samples.length / STEP_SAMPLES));
  for (let at = 0; at < samples.length; at++)
    powers[(at / STEP_SAMPLES) | 0] += samples[at] ** 2 / STEP_SAMPLES;
  return powers;
}

export function peakPower(samples: Float32Array): number {
  return stepPowers(samples).reduce((a, b) => Math.max(a, b), 0);
}
