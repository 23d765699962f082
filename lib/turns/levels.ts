import { type Recording, SAMPLE_RATE_HZ } from '../call/recording.js';

export const FRAME_SAMPLES = 160;
export const FRAMES_PER_SECOND = SAMPLE_RATE_HZ / FRAME_SAMPLES;

/** About the last bit of 16-bit audio. Digital silence is read as this, so that every level is finite. */
const SILENT_POWER = 1e-9;
const DB_PER_NEPER = 10 / Math.LN10;

export interface CallLevels {
  /** For each channel, the level of each frame in dB. */
  channels: Float32Array[];
  durationSeconds: number;
}

export function toFrames(seconds: number): number {
  return Math.round(seconds * FRAMES_PER_SECOND);
}

/**
 * The level of each whole frame, in dB. Adding neighbours and subtracting the pair from four samples before
 * passes about 300–1,700 Hz, which keeps vowels and drops offset, hum and most hiss at one product per two samples.
 */
export function frameLevels(samples: Float32Array): Float32Array {
  const levels = new Float32Array(Math.floor(samples.length / FRAME_SAMPLES));
  for (let frame = 0; frame < levels.length; frame++)
    levels[frame] = frameLevel(samples, frame * FRAME_SAMPLES);
  return levels;
}

function frameLevel(samples: Float32Array, start: number): number {
  let first = samples[start] + samples[start + 1];
  let second = samples[start + 2] + samples[start + 3];
  let power = 0;
  for (let at = start + 4; at < start + FRAME_SAMPLES; at += 4) {
    const third = samples[at] + samples[at + 1];
    const fourth = samples[at + 2] + samples[at + 3];
    power += (third - first) * (third - first) + (fourth - second) * (fourth - second);
    first = third;
    second = fourth;
  }
  return DB_PER_NEPER * Math.log(power / FRAME_SAMPLES + SILENT_POWER);
}

/** One pass over the recording. What it keeps is 1/160 the size of the audio. */
export async function measureLevels(recording: Recording): Promise<CallLevels> {
  const parts = Array.from({ length: recording.channelCount }, (): Float32Array[] => []);
  const unfinished = parts.map(() => new Float32Array(FRAME_SAMPLES));
  let sampleCount = 0;
  for await (const block of recording.blocks()) {
    const held = sampleCount % FRAME_SAMPLES;
    const missing = (FRAME_SAMPLES - held) % FRAME_SAMPLES;
    for (const [channel, samples] of block.entries()) {
      unfinished[channel].set(samples.subarray(0, missing), held);
      if (samples.length < missing) continue;
      if (missing > 0) parts[channel].push(frameLevels(unfinished[channel]));
      const levels = frameLevels(samples.subarray(missing));
      parts[channel].push(levels);
      unfinished[channel].set(samples.subarray(missing + levels.length * FRAME_SAMPLES));
    }
    sampleCount += block[0].length;
  }
  const channels = parts.map((list) => {
    const levels = new Float32Array(Math.floor(sampleCount / FRAME_SAMPLES));
    let offset = 0;
    for (const part of list) {
      levels.set(part, offset);
      offset += part.length;
    }
    return levels;
  });
  return { channels, durationSeconds: sampleCount / SAMPLE_RATE_HZ };
}
