/** WAV's two kinds of ADPCM. Each block opens with every channel's state, so blocks stand alone. */
import type { BlockCodec } from './block-stream.js';
import { viewOf } from './reader.js';
import { damaged } from './stream.js';

const IMA_STEPS = Int32Array.of(
  7,
  8,
  9,
  10,
  11,
  12,
  13,
  14,
  16,
  17,
  19,
  21,
  23,
  25,
  28,
  31,
  34,
  37,
  41,
  45,
  50,
  55,
  60,
  66,
  73,
  80,
  88,
  97,
  107,
  118,
  130,
  143,
  157,
  173,
  190,
  209,
  230,
  253,
  279,
  307,
  337,
  371,
  408,
  449,
  494,
  544,
  598,
  658,
  724,
  796,
  876,
  963,
  1060,
  1166,
  1282,
  1411,
  1552,
  1707,
  1878,
  2066,
  2272,
  2499,
  2749,
  3024,
  3327,
  3660,
  4026,
  4428,
  4871,
  5358,
  5894,
  6484,
  7132,
  7845,
  8630,
  9493,
  10442,
  11487,
  12635,
  13899,
  15289,
  16818,
  18500,
  20350,
  22385,
  24623,
  27086,
  29794,
  32767,
);
const IMA_MOVES = Int32Array.of(-1, -1, -1, -1, 2, 4, 6, 8);
const IMA_LAST_STEP = IMA_STEPS.length - 1;

/** The weights of the last two samples, in 256ths. */
const MS_PREDICTORS = [
  [256, 0],
  [512, -256],
  [0, 0],
  [192, 64],
  [240, 0],
  [460, -208],
  [392, -232],
];
const MS_GROWTH = Int32Array.of(
  230,
  230,
  230,
  230,
  307,
  409,
  512,
  614,
  768,
  614,
  512,
  409,
  307,
  230,
  230,
  230,
);
const MS_LARGEST_STEP = Math.floor(2 ** 31 / 768);

/** Fills `out` with one channel of the block at `at`. */
type DecodeChannel = (
  view: DataView,
  at: number,
  channel: number,
  channelCount: number,
  out: Float32Array,
) => void;

const decodeIma: DecodeChannel = (view, at, channel, channelCount, out) => {
  const groupBytes = 4 * channelCount;
  let sample = view.getInt16(at + 4 * channel, true);
  let index = Math.min(IMA_LAST_STEP, view.getUint8(at + 4 * channel + 2));
  out[0] = sample / 32768;
  for (let i = 1, group = at + groupBytes + 4 * channel; i < out.length; group += groupBytes) {
    for (let codes = view.getInt32(group, true), end = i + 8; i < end; i++, codes >>= 4) {
      const change = ((2 * (codes & 7) + 1) * IMA_STEPS[index]) >> 3;
      sample = Math.max(-32768, Math.min(32767, sample + change * (1 - ((codes & 8) >> 2))));
      index = Math.max(0, Math.min(IMA_LAST_STEP, index + IMA_MOVES[codes & 7]));
      out[i] = sample / 32768;
    }
  }
};

const decodeMs: DecodeChannel = (view, at, channel, channelCount, out) => {
  const [lastWeight, olderWeight] = MS_PREDICTORS[view.getUint8(at + channel)] ?? [0, 0];
  let step = view.getInt16(at + channelCount + 2 * channel, true);
  let last = view.getInt16(at + 3 * channelCount + 2 * channel, true);
  let older = view.getInt16(at + 5 * channelCount + 2 * channel, true);
  out[0] = older / 32768;
  out[1] = last / 32768;
  for (let i = 2, nibble = 14 * channelCount + channel; i < out.length; i++, nibble += channelCount) {
    const code = (view.getUint8(at + (nibble >> 1)) >> (4 * (~nibble & 1))) & 15;
    const predicted = ((last * lastWeight + older * olderWeight) / 256) | 0;
    older = last;
    last = Math.max(-32768, Math.min(32767, predicted + Math.imul((code << 28) >> 28, step)));
    step = Math.max(16, Math.min(MS_LARGEST_STEP, Math.imul(MS_GROWTH[code], step) >> 8));
    out[i] = last / 32768;
  }
};

function adpcmCodec(
  blockBytes: number,
  framesIn: (bytes: number) => number,
  decode: DecodeChannel,
): BlockCodec {
  if (framesIn(blockBytes) < 3) throw damaged('WAV', 'its header gives an impossible block size');
  return {
    blockBytes,
    blockFrames: framesIn(blockBytes),
    start: () => (bytes, channels) => {
      const view = viewOf(bytes);
      let filled = 0;
      for (let at = 0; at < bytes.length; at += blockBytes) {
        const frames = framesIn(Math.min(blockBytes, bytes.length - at));
        if (frames === 0) break;
        for (const [channel, samples] of channels.entries()) {
          decode(view, at, channel, channels.length, samples.subarray(filled, filled + frames));
        }
        filled += frames;
      }
      return filled;
    },
  };
}

export function imaAdpcmCodec(blockBytes: number, channelCount: number): BlockCodec {
  const framesIn = (bytes: number) => Math.max(0, 8 * Math.floor(bytes / (4 * channelCount)) - 7);
  return adpcmCodec(blockBytes, framesIn, decodeIma);
}

export function msAdpcmCodec(blockBytes: number, channelCount: number): BlockCodec {
  const framesIn = (bytes: number) =>
    bytes < 7 * channelCount ? 0 : Math.floor((2 * bytes) / channelCount) - 12;
  return adpcmCodec(blockBytes, framesIn, decodeMs);
}
