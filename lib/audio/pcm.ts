import type { BlockCodec } from './block-stream.js';
import { A_LAW_SAMPLES, MU_LAW_SAMPLES } from './g711.js';
import { kernels, reserve } from './kernels.js';
import { viewOf } from './reader.js';

/** Fills `out` with every `stride`th byte's sample from `at`. One loop for each encoding keeps each one fast. */
type Unpack = (view: DataView, at: number, stride: number, out: Float32Array, littleEndian: boolean) => void;

function byTable(table: Float32Array): Unpack {
  return (view, at, stride, out) => {
    for (let i = 0; i < out.length; i++, at += stride) out[i] = table[view.getUint8(at)];
  };
}

const unpackInt16: Unpack = (view, at, stride, out, littleEndian) => {
  for (let i = 0; i < out.length; i++, at += stride) out[i] = view.getInt16(at, littleEndian) * 2 ** -15;
};

const unpackInt24: Unpack = (view, at, stride, out, littleEndian) => {
  const [high, low] = littleEndian ? [1, 0] : [0, 2];
  for (let i = 0; i < out.length; i++, at += stride) {
    out[i] = ((view.getInt16(at + high, littleEndian) << 8) | view.getUint8(at + low)) * 2 ** -23;
  }
};

const unpackInt32: Unpack = (view, at, stride, out, littleEndian) => {
  for (let i = 0; i < out.length; i++, at += stride) out[i] = view.getInt32(at, littleEndian) * 2 ** -31;
};

const unpackFloat32: Unpack = (view, at, stride, out, littleEndian) => {
  for (let i = 0; i < out.length; i++, at += stride) out[i] = view.getFloat32(at, littleEndian);
  clip(out);
};

const unpackFloat64: Unpack = (view, at, stride, out, littleEndian) => {
  for (let i = 0; i < out.length; i++, at += stride) out[i] = view.getFloat64(at, littleEndian);
  clip(out);
};

/** Brings samples within ±1 in place. NaN and the infinities are faults, not sound, and become silence. */
export function clip(samples: Float32Array): Float32Array {
  for (let i = 0; i < samples.length; i++) {
    if (!(Math.abs(samples[i]) <= 1)) samples[i] = Number.isFinite(samples[i]) ? Math.sign(samples[i]) : 0;
  }
  return samples;
}

const ENCODINGS = {
  uint8: { bytes: 1, unpack: byTable(new Float32Array(256).map((_, byte) => byte / 128 - 1)) },
  muLaw: { bytes: 1, unpack: byTable(MU_LAW_SAMPLES) },
  aLaw: { bytes: 1, unpack: byTable(A_LAW_SAMPLES) },
  int16: { bytes: 2, unpack: unpackInt16 },
  int24: { bytes: 3, unpack: unpackInt24 },
  int32: { bytes: 4, unpack: unpackInt32 },
  float32: { bytes: 4, unpack: unpackFloat32 },
  float64: { bytes: 8, unpack: unpackFloat64 },
};

export type PcmEncoding = keyof typeof ENCODINGS;

/** Most recordings are 16-bit mono or stereo, and SIMD reads those four times as fast. */
function unpackUsual(bytes: Uint8Array, channels: Float32Array[]): number {
  const frames = Math.floor(bytes.length / (2 * channels.length));
  const [input, ...outs] = reserve(bytes.length, 4 * frames, 4 * frames);
  const { buffer } = kernels.memory;
  new Uint8Array(buffer, input).set(bytes);
  if (channels.length === 1) kernels.unpackMono(input, frames, outs[0]);
  else kernels.unpackStereo(input, frames, outs[0], outs[1]);
  for (const [channel, samples] of channels.entries())
    samples.set(new Float32Array(buffer, outs[channel], frames));
  return frames;
}

export function pcmCodec(encoding: PcmEncoding, channelCount: number, littleEndian = true): BlockCodec {
  const { bytes: sampleBytes, unpack } = ENCODINGS[encoding];
  const blockBytes = sampleBytes * channelCount;
  if (encoding === 'int16' && littleEndian && channelCount <= 2) {
    return { blockBytes, blockFrames: 1, start: () => unpackUsual };
  }
  return {
    blockBytes,
    blockFrames: 1,
    start: () => (bytes, channels) => {
      const frames = Math.floor(bytes.length / blockBytes);
      for (const [channel, samples] of channels.entries()) {
        unpack(viewOf(bytes), channel * sampleBytes, blockBytes, samples.subarray(0, frames), littleEndian);
      }
      return frames;
    },
  };
}
