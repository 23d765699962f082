import { type Recording, SAMPLE_RATE_HZ } from '../../call/recording.js';

export const framesIn = (seconds: number) => Math.round(seconds * SAMPLE_RATE_HZ);

/** A recording cut or padded to the length that its result states, which a WAV header promises in advance. */
export async function* exactBlocks(recording: Recording, frameCount: number): AsyncIterable<Float32Array[]> {
  let left = frameCount;
  for await (const block of recording.blocks()) {
    yield block.map((samples) => samples.subarray(0, left));
    left -= block[0].length;
    if (left <= 0) return;
  }
  for (; left > 0; left -= SAMPLE_RATE_HZ) {
    yield Array(recording.channelCount).fill(new Float32Array(Math.min(left, SAMPLE_RATE_HZ)));
  }
}
