import { SAMPLE_RATE_HZ } from '../../call/recording.js';

const FINEST_PEAK_FRAMES = SAMPLE_RATE_HZ / 50;
const MOST_PEAKS = 36_000;

export interface Waveform {
  /** For each channel, base64 bytes spread evenly over the call: 255 × the square root of the peak. */
  channels: string[];
  /** False while the recording is still being decoded. The rest is zeros. */
  complete: boolean;
}

/** Gathers the peaks of a recording from its blocks, in order. */
export function peakMeter(channelCount: number, frameCount: number) {
  const peakFrames = Math.max(FINEST_PEAK_FRAMES, Math.ceil(frameCount / MOST_PEAKS));
  const peaks = Array.from(
    { length: channelCount },
    () => new Uint8ClampedArray(Math.ceil(frameCount / peakFrames)),
  );
  let position = 0;

  function addChannel(samples: Float32Array, levels: Uint8ClampedArray): void {
    for (let start = 0; start < samples.length; ) {
      const index = Math.floor((position + start) / peakFrames);
      const end = Math.min(samples.length, (index + 1) * peakFrames - position);
      let peak = 0;
      for (; start < end; start++) if (Math.abs(samples[start]) > peak) peak = Math.abs(samples[start]);
      levels[index] = Math.max(levels[index], 255 * Math.sqrt(peak));
    }
  }

  return {
    add(block: Float32Array[]): void {
      for (const [channel, samples] of block.entries()) addChannel(samples, peaks[channel]);
      position += block[0].length;
    },
    waveform: (): Waveform => ({
      channels: peaks.map((levels) => Buffer.from(levels.buffer).toString('base64')),
      complete: position >= frameCount,
    }),
  };
}
