import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { memorySource } from '../../lib/audio/bytes.js';
import { readChannels } from '../../lib/audio/memory.js';
import { openRecording } from '../../lib/audio/open.js';

export const NO_FFMPEG = { ffmpegPath: 'no-such-ffmpeg' };

export const fixturePath = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export const fixture = (name) => readFileSync(fixturePath(name));

/** Decodes with no help from ffmpeg, under a name that says nothing unless one is given. */
export async function decode(bytes, name = 'call', options = NO_FFMPEG) {
  const recording = await openRecording([memorySource(name, bytes)], options);
  const channels = await readChannels(recording);
  return { channels, notes: recording.notes, frames: channels[0].length };
}

export function tone(hz, frames, sampleRateHz = 8000) {
  return new Float32Array(frames).map((_, i) => 0.5 * Math.sin((2 * Math.PI * hz * i) / sampleRateHz));
}

export function signalToNoiseDb(signal, copy) {
  let [power, noise] = [0, 0];
  for (let i = 0; i < Math.min(signal.length, copy.length); i++) {
    power += signal[i] ** 2;
    noise += (signal[i] - copy[i]) ** 2;
  }
  return 10 * Math.log10(power / noise);
}

export function interleave(channels) {
  const count = channels.length;
  return Buffer.from(
    new Float32Array(count * channels[0].length).map((_, i) => channels[i % count][Math.floor(i / count)])
      .buffer,
  );
}

export function numbers(bytes, bigEndian, ...values) {
  const buffer = Buffer.alloc(bytes * values.length);
  for (const [i, value] of values.entries()) {
    buffer[bigEndian ? 'writeUIntBE' : 'writeUIntLE'](
      value < 0 ? value + 256 ** bytes : value,
      i * bytes,
      bytes,
    );
  }
  return buffer;
}

export function chunk(id, body, { size = body.length, bigEndian = false, padded = true } = {}) {
  const padding = Buffer.alloc(padded ? body.length % 2 : 0);
  return Buffer.concat([Buffer.from(id), numbers(4, bigEndian, size), body, padding]);
}

/** A WAV file with every field of its header open to change. */
export function wav(data, options = {}) {
  const {
    magic = 'RIFF',
    tag = 1,
    channels = 1,
    rate = 8000,
    bits = 16,
    before = [],
    after = [],
    size,
  } = options;
  const { blockBytes = channels * Math.ceil(bits / 8), extensible } = options;
  const bigEndian = magic === 'RIFX';
  const format = Buffer.concat([
    numbers(2, bigEndian, extensible ? 0xfffe : tag, channels),
    numbers(4, bigEndian, rate, rate * blockBytes),
    numbers(2, bigEndian, blockBytes, bits),
    ...(extensible ? [numbers(2, bigEndian, 22, bits, 0, 0), numbers(4, bigEndian, tag, 0, 0, 0)] : []),
  ]);
  const chunks = [
    ...before,
    chunk('fmt ', format, { bigEndian }),
    chunk('data', data, { size, bigEndian }),
    ...after,
  ];
  return chunk(magic, Buffer.concat([Buffer.from('WAVE'), ...chunks]), { bigEndian });
}

/** A file of any size that is `head` and then zeros, and that counts what is read of it. */
export function hugeSource(name, head, size) {
  const source = {
    name,
    size,
    bytesRead: 0,
    async read(start, end) {
      const bytes = new Uint8Array(Math.min(end, size) - start);
      bytes.set(head.subarray(start, end));
      source.bytesRead += bytes.length;
      return bytes;
    },
  };
  return source;
}
