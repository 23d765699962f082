import type { ByteReader } from './reader.js';
import { textOf, viewOf } from './reader.js';

export interface Mp3Frame {
  bytes: number;
  samples: number;
  sampleRateHz: number;
  channelCount: number;
  layer: number;
}

const MPEG1_RATES_HZ = [44100, 48000, 32000];
const MPEG1_LAYER3_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG1_LAYER2_KBPS = [0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
/** By the version's two bits: MPEG 2.5, none, MPEG 2, MPEG 1. */
const RATE_DIVISORS = [4, 0, 2, 1];

export const LARGEST_FRAME_BYTES = 2881;
/** One header in 6,000 places of random bytes looks valid. A chain of this many does not happen. */
const CHAIN_FRAMES = 5;

/** The header of a layer II or III frame, if one starts at `at`. */
export function parseFrame(bytes: Uint8Array, at: number): Mp3Frame | null {
  if (at + 4 > bytes.length || bytes[at] !== 0xff || bytes[at + 1] < 0xe0) return null;
  const divisor = RATE_DIVISORS[(bytes[at + 1] >> 3) & 3];
  const layer = 4 - ((bytes[at + 1] >> 1) & 3);
  const rates = divisor > 1 ? MPEG2_KBPS : layer === 3 ? MPEG1_LAYER3_KBPS : MPEG1_LAYER2_KBPS;
  const kbps = rates[bytes[at + 2] >> 4];
  const baseRateHz = MPEG1_RATES_HZ[(bytes[at + 2] >> 2) & 3];
  if (!divisor || !kbps || !baseRateHz || (layer !== 2 && layer !== 3)) return null;
  const sampleRateHz = baseRateHz / divisor;
  const samples = layer === 3 && divisor > 1 ? 576 : 1152;
  return {
    bytes: Math.floor((125 * samples * kbps) / sampleRateHz) + ((bytes[at + 2] >> 1) & 1),
    samples,
    sampleRateHz,
    channelCount: bytes[at + 3] >> 6 === 3 ? 1 : 2,
    layer,
  };
}

export function isAlike(frame: Mp3Frame | null, other: Mp3Frame): frame is Mp3Frame {
  return frame?.sampleRateHz === other.sampleRateHz && frame.layer === other.layer;
}

function startsChain(bytes: Uint8Array): Mp3Frame | null {
  const first = parseFrame(bytes, 0);
  for (let count = 1, at = first?.bytes ?? 0; first && count < CHAIN_FRAMES; count++) {
    if (count > 1 && at === bytes.length) break;
    const frame = parseFrame(bytes, at);
    if (!isAlike(frame, first)) return null;
    at += frame.bytes;
  }
  return first;
}

/** Passes ID3v2 tags, whose pictures could hold anything. */
export async function skipId3(reader: ByteReader): Promise<void> {
  for (
    let tag = await reader.peek(10);
    tag.length === 10 && textOf(tag, 0, 3) === 'ID3';
    tag = await reader.peek(10)
  ) {
    reader.position +=
      (tag[5] & 0x10 ? 20 : 10) + tag.subarray(6).reduce((size, byte) => 128 * size + (byte & 127), 0);
  }
}

/** Moves to the next run of frames that starts before `limit`, and returns the first of them. */
export async function findFrames(reader: ByteReader, limit: number): Promise<Mp3Frame | null> {
  await skipId3(reader);
  while (reader.remaining > 0 && reader.position < limit) {
    const frame = startsChain(await reader.peek(CHAIN_FRAMES * LARGEST_FRAME_BYTES));
    if (frame) return frame;
    await reader.skipTo(0xff);
  }
  return null;
}

/** The number of frames that an encoder's Xing or Info frame says will follow it. */
export function statedFrames(frame: Uint8Array): number | null {
  const at = textOf(frame, 0, 44).search(/Xing|Info/);
  return at >= 0 && at + 12 <= frame.length && frame[at + 7] & 1 ? viewOf(frame).getUint32(at + 8) : null;
}
