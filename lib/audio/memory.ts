import type { Recording } from '../call/recording.js';

const BLOCK_FRAMES = 1 << 15;

/** Equally long channels that are already at `SAMPLE_RATE_HZ`. */
export function memoryRecording(channels: Float32Array[]): Recording {
  return {
    channelCount: channels.length,
    notes: [],
    async *blocks() {
      for (let start = 0; start < channels[0].length; start += BLOCK_FRAMES) {
        yield channels.map((samples) => samples.subarray(start, start + BLOCK_FRAMES));
      }
    },
  };
}

/** The whole of each channel, at 115 MB an hour: for clips, not for calls. */
export async function readChannels(recording: Recording): Promise<Float32Array[]> {
  const blocks: Float32Array[][] = [];
  for await (const block of recording.blocks()) blocks.push(block.map((samples) => samples.slice()));
  const frames = blocks.reduce((sum, block) => sum + block[0].length, 0);
  return Array.from({ length: recording.channelCount }, (_, channel) => {
    const samples = new Float32Array(frames);
    let filled = 0;
    for (const block of blocks) {
      samples.set(block[channel], filled);
      filled += block[channel].length;
    }
    return samples;
  });
}
