import type { ByteSource } from '../../call/recording.js';
import { ByteReader, viewOf } from '../reader.js';
import {
  type AudioStream,
  CUT_SHORT,
  damaged,
  type ForeignAudio,
  type Note,
  PARTLY_DAMAGED,
} from '../stream.js';
import { BitReader } from './bits.js';
import { decodeFrame, startsFrame } from './frame.js';

const STREAM_INFO_BYTES = 34;
const MAX_METADATA_BLOCKS = 1000;
const FRAMES_AT_ONCE = 1 << 14;

function parseStreamInfo(bytes: Uint8Array) {
  const bits = new BitReader(bytes);
  const [, blockFrames, , frameBytes, sampleRateHz, channels, depth, totalHigh, totalLow] = [
    16, 16, 24, 24, 20, 3, 5, 12, 24,
  ].map((count) => bits.read(count));
  const channelCount = channels + 1;
  // A streaming encoder leaves the largest frame and the total at zero.
  const plainBytes = (blockFrames * channelCount * (depth + 1)) / 8;
  return {
    blockFrames,
    largestFrameBytes: Math.max(frameBytes, Math.ceil(1.5 * plainBytes) + 256),
    sampleRateHz,
    channelCount,
    sampleBits: depth + 1,
    totalFrames: totalHigh * 2 ** 24 + totalLow,
  };
}

type StreamInfo = ReturnType<typeof parseStreamInfo>;

function toFloats(samples: Int32Array, scale: number, out: Float32Array, start: number): void {
  for (let i = 0; i < samples.length; i++) out[start + i] = samples[i] * scale;
}

async function* decodeFrames(
  reader: ByteReader,
  info: StreamInfo,
  note: Note,
): AsyncIterable<Float32Array[]> {
  const room = Array.from({ length: info.channelCount }, () => new Int32Array(info.blockFrames));
  const out = room.map(() => new Float32Array(FRAMES_AT_ONCE + info.blockFrames));
  const block = (frames: number) => out.map((samples) => samples.subarray(0, frames));
  let filled = 0;
  let total = 0;
  let isLost = false;
  let isInFrame = false;
  while (reader.remaining > 0) {
    const bytes = await reader.peek(info.largestFrameBytes);
    const frame = decodeFrame(bytes, info.sampleBits, room);
    if (!frame) {
      if (!isLost) isInFrame = startsFrame(bytes);
      isLost = true;
      await reader.skipTo(0xff);
      continue;
    }
    if (isLost) note(PARTLY_DAMAGED);
    [isLost, isInFrame] = [false, false];
    reader.position += frame.byteCount;
    for (const [channel, samples] of frame.channels.entries()) {
      toFloats(samples, 2 ** (1 - info.sampleBits), out[channel], filled);
    }
    filled += frame.channels[0].length;
    if (filled >= FRAMES_AT_ONCE) {
      yield block(filled);
      [total, filled] = [total + filled, 0];
    }
  }
  if (total + filled === 0 && (isLost || info.totalFrames > 0))
    throw damaged('FLAC', 'none of its audio can be read');
  if (isInFrame || total + filled < info.totalFrames) note(CUT_SHORT);
  yield block(filled);
}

export async function openFlac(source: ByteSource, reader: ByteReader): Promise<AudioStream | ForeignAudio> {
  reader.position += 'fLaC'.length;
  const head = await reader.peek(4 + STREAM_INFO_BYTES);
  for (let count = 0, isLast = false; !isLast; count++) {
    const header = await reader.take(4);
    if (header.length < 4 || count > MAX_METADATA_BLOCKS)
      throw damaged('FLAC', 'it ends before its audio begins');
    isLast = header[0] >= 0x80;
    reader.position += viewOf(header).getUint32(0) & 0xffffff;
  }
  const info = parseStreamInfo(head.subarray(4));
  if (info.sampleBits > 24) return { codec: `${info.sampleBits}-bit FLAC`, demuxer: 'flac' };
  const start = reader.position;
  return {
    sampleRateHz: info.sampleRateHz,
    channelCount: info.channelCount,
    durationSeconds: info.totalFrames / info.sampleRateHz || null,
    cheap: false,
    blocks: (note) => decodeFrames(new ByteReader(source, start), info, note),
  };
}
