import { SAMPLE_RATE_HZ } from '../call/recording.js';

export const WAV_HEADER_BYTES = 44;

function toInt16(sample: number): number {
  return Math.max(-32768, Math.min(32767, Math.round(sample * 32768)));
}

/** The header of a 16-bit WAV file at `SAMPLE_RATE_HZ`. */
export function wavHeader(channelCount: number, frameCount: number): Uint8Array {
  const frameBytes = 2 * channelCount;
  const header = Buffer.alloc(WAV_HEADER_BYTES);
  header.write('RIFF', 0);
  header.writeUInt32LE(WAV_HEADER_BYTES - 8 + frameCount * frameBytes, 4);
  header.write('WAVEfmt ', 8);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(1, 20);
  header.writeUInt16LE(channelCount, 22);
  header.writeUInt32LE(SAMPLE_RATE_HZ, 24);
  header.writeUInt32LE(SAMPLE_RATE_HZ * frameBytes, 28);
  header.writeUInt16LE(frameBytes, 32);
  header.writeUInt16LE(16, 34);
  header.write('data', 36);
  header.writeUInt32LE(frameCount * frameBytes, 40);
  return header;
}

/** One block of a recording, as the bytes that follow `wavHeader`. */
export function wavBlock(channels: Float32Array[]): Uint8Array {
  const frames = new Int16Array(channels.length * channels[0].length);
  for (const [channel, samples] of channels.entries()) {
    for (let i = 0; i < samples.length; i++) frames[i * channels.length + channel] = toInt16(samples[i]);
  }
  return new Uint8Array(frames.buffer);
}

export function encodeWav(channels: Float32Array[]): Uint8Array {
  return Buffer.concat([wavHeader(channels.length, channels[0].length), wavBlock(channels)]);
}
