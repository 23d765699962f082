/** One frame of FLAC (RFC 9639), for samples of up to 24 bits. */
import { crcOf } from '../crc.js';
import { BitReader } from './bits.js';

const crc8 = crcOf(8, 0x07);
const crc16 = crcOf(16, 0x8005);

const FIXED_PREDICTORS = [[], [1], [2, -1], [3, -3, 1], [4, -6, 4, -1]].map((weights) =>
  Int32Array.from(weights),
);
const LEFT_SIDE = 8;
const SIDE_RIGHT = 9;
const MID_SIDE = 10;

export function startsFrame(bytes: Uint8Array): boolean {
  return bytes[0] === 0xff && (bytes[1] & 0xfe) === 0xf8;
}

function readHeader(bits: BitReader): { frames: number; layout: number } | null {
  if (!startsFrame(bits.bytes)) return null;
  bits.position = 16;
  const sizeCode = bits.read(4);
  const rateCode = bits.read(4);
  const layout = bits.read(8) >> 4;
  // The frame's number is coded like UTF-8: the leading ones of its first byte count its bytes.
  const numberBytes = Math.max(1, Math.clz32(~(bits.read(8) << 24)));
  bits.position += 8 * (numberBytes - 1);
  let frames = sizeCode === 1 ? 192 : sizeCode < 6 ? 144 << sizeCode : 1 << sizeCode;
  if (sizeCode === 6 || sizeCode === 7) frames = bits.read(8 * (sizeCode - 5)) + 1;
  bits.position += (rateCode === 12 ? 8 : rateCode > 12 ? 16 : 0) + 8;
  return sizeCode > 0 && crc8(bits.bytes.subarray(0, bits.position >> 3)) === 0 ? { frames, layout } : null;
}

function readResidual(bits: BitReader, order: number, out: Int32Array): boolean {
  const parameterBits = 4 + bits.read(2);
  const length = out.length / 2 ** bits.read(4);
  if (parameterBits > 5 || !Number.isInteger(length) || length < order) return false;
  for (
    let start = order, end = length | 0;
    end <= out.length && !bits.overrun;
    start = end, end += length | 0
  ) {
    const low = bits.read(parameterBits);
    if (low < (1 << parameterBits) - 1) {
      bits.readRice(low, out, start, end);
    } else {
      const width = bits.read(5);
      for (let i = start; i < end; i++) out[i] = bits.readSigned(width);
    }
  }
  return true;
}

/** The usual case, with the weights and the last samples in registers, which is three times as fast. */
function predictShort(out: Int32Array, weights: Int32Array, shift: number): void {
  const [w1 = 0, w2 = 0, w3 = 0, w4 = 0, w5 = 0, w6 = 0, w7 = 0, w8 = 0] = weights;
  let [s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0, s6 = 0, s7 = 0, s8 = 0] = out
    .slice(0, weights.length)
    .reverse();
  for (let i = weights.length; i < out.length; i++) {
    const older = Math.imul(w8, s8) + Math.imul(w7, s7) + Math.imul(w6, s6) + Math.imul(w5, s5);
    const sum = older + Math.imul(w4, s4) + Math.imul(w3, s3) + Math.imul(w2, s2) + Math.imul(w1, s1);
    s8 = s7;
    s7 = s6;
    s6 = s5;
    s5 = s4;
    s4 = s3;
    s3 = s2;
    s2 = s1;
    s1 = (out[i] + (sum >> shift)) | 0;
    out[i] = s1;
  }
}

/** The sums may pass 32 bits, but never the 53 that a double holds exactly. */
function predict(out: Int32Array, weights: Int32Array, shift: number): void {
  const scale = 2 ** -shift;
  for (let i = weights.length; i < out.length; i++) {
    let sum = 0;
    for (let j = 0; j < weights.length; j++) sum += weights[j] * out[i - 1 - j];
    out[i] += Math.floor(sum * scale);
  }
}

function readPredicted(bits: BitReader, type: number, width: number, out: Int32Array): boolean {
  const order = type >= 32 ? type - 31 : type - 8;
  for (let i = 0; i < order; i++) out[i] = bits.readSigned(width);
  let weights = FIXED_PREDICTORS[order];
  let shift = 0;
  if (type >= 32) {
    const precision = bits.read(4) + 1;
    shift = bits.read(5);
    weights = new Int32Array(order).map(() => bits.readSigned(precision));
  }
  if (!weights || !readResidual(bits, order, out)) return false;
  const largestSum = weights.reduce((sum, weight) => sum + Math.abs(weight), 0) * 2 ** (width - 1);
  (order <= 8 && largestSum < 2 ** 31 ? predictShort : predict)(out, weights, shift);
  return true;
}

function readSubframe(bits: BitReader, sampleBits: number, out: Int32Array): boolean {
  const type = bits.read(7);
  const wastedBits = bits.read(1) ? bits.readUnary() + 1 : 0;
  const width = sampleBits - wastedBits;
  if (width < 1 || type > 63) return false;
  if (type === 0) out.fill(bits.readSigned(width));
  else if (type === 1) for (let i = 0; i < out.length; i++) out[i] = bits.readSigned(width);
  else if (!readPredicted(bits, type, width, out)) return false;
  if (wastedBits > 0) for (let i = 0; i < out.length; i++) out[i] <<= wastedBits;
  return true;
}

function restoreStereo(layout: number, [first, second]: Int32Array[]): void {
  for (let i = 0; i < first.length; i++) {
    if (layout === LEFT_SIDE) {
      second[i] = first[i] - second[i];
    } else if (layout === SIDE_RIGHT) {
      first[i] += second[i];
    } else {
      first[i] += (second[i] + 1) >> 1;
      second[i] = first[i] - second[i];
    }
  }
}

/** Decodes the frame that `bytes` starts with into `room`, one array a channel. Null unless it is whole and sound. */
export function decodeFrame(
  bytes: Uint8Array,
  sampleBits: number,
  room: Int32Array[],
): { byteCount: number; channels: Int32Array[] } | null {
  const bits = new BitReader(bytes);
  const header = readHeader(bits);
  if (!header) return null;
  const { frames, layout } = header;
  const isCoupled = layout >= LEFT_SIDE;
  if (layout > MID_SIDE || frames > room[0].length || (isCoupled ? 2 : layout + 1) !== room.length)
    return null;
  const side = isCoupled ? Number(layout !== SIDE_RIGHT) : null;
  const channels = room.map((samples) => samples.subarray(0, frames));
  if (!channels.every((out, channel) => readSubframe(bits, sampleBits + Number(channel === side), out)))
    return null;
  const byteCount = Math.ceil(bits.position / 8) + 2;
  if (byteCount > bytes.length || crc16(bytes.subarray(0, byteCount)) !== 0) return null;
  if (isCoupled) restoreStereo(layout, channels);
  return { byteCount, channels };
}
