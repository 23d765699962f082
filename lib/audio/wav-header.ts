import type { ByteSource } from '../call/recording.js';
import type { BlockLayout } from './block-stream.js';
import { ByteReader, textOf, viewOf } from './reader.js';
import { CUT_SHORT, damaged } from './stream.js';

export interface WavFormat {
  tag: number;
  sampleRateHz: number;
  channelCount: number;
  blockBytes: number;
  bitsPerSample: number;
  littleEndian: boolean;
}

export type WavHeader = WavFormat & BlockLayout;

const EXTENSIBLE_TAG = 0xfffe;
const MAX_CHUNKS = 1000;
/** A tail shorter than this, past the stated end, is padding and not audio. */
const MAX_PADDING_BYTES = 4096;

const UNFINISHED = "The recording's header understates its length. All of the file was analysed.";

function parseFormat(bytes: Uint8Array, littleEndian: boolean): WavFormat {
  if (bytes.length < 16) throw damaged('WAV', 'its header is incomplete');
  const view = viewOf(bytes);
  const tag = view.getUint16(0, littleEndian);
  return {
    tag: tag === EXTENSIBLE_TAG && bytes.length >= 28 ? view.getUint32(24, littleEndian) & 0xffff : tag,
    channelCount: view.getUint16(2, littleEndian),
    sampleRateHz: view.getUint32(4, littleEndian),
    blockBytes: view.getUint16(12, littleEndian),
    bitsPerSample: view.getUint16(14, littleEndian),
    littleEndian,
  };
}

/** A writer that cannot go back to its header leaves a size just under 2 or 4 GiB there. */
function isPlaceholder(size: number): boolean {
  return [2 ** 31, 2 ** 32].some((limit) => size <= limit && size >= limit - 2 ** 17);
}

/** Whether a chunk or a tag begins here, with or without the byte that pads an odd chunk. */
async function startsMetadata(reader: ByteReader, littleEndian: boolean): Promise<boolean> {
  const bytes = await reader.peek(9);
  return [bytes, bytes.subarray(1)].some((head) => {
    const id = textOf(head, 0, 4);
    if (/^(ID3|TAG|LIST|RIFF)/.test(id)) return true;
    return (
      head.length >= 8 && /^[\w ]{4}$/.test(id) && viewOf(head).getUint32(4, littleEndian) < reader.remaining
    );
  });
}

/** Where the audio really ends. A recorder that is killed leaves a size that is too large, too small or zero. */
async function findEnd(
  source: ByteSource,
  start: number,
  size: number,
  littleEndian: boolean,
): Promise<Pick<BlockLayout, 'end' | 'note'>> {
  const end = start + size;
  if (isPlaceholder(size) && end + MAX_PADDING_BYTES < source.size) return { end: source.size, note: null };
  if (end > source.size) {
    return { end: source.size, note: isPlaceholder(size) || end === source.size + 1 ? null : CUT_SHORT };
  }
  const tail = new ByteReader(source, end);
  const isPadding = size > 0 && tail.remaining < MAX_PADDING_BYTES;
  if (isPadding || (await startsMetadata(tail, littleEndian))) return { end, note: null };
  return { end: source.size, note: size > 0 ? UNFINISHED : null };
}

/** Reads RIFF, big-endian RIFX, and RF64 or BW64, which keep their sizes in a `ds64` chunk. */
export async function readWavHeader(source: ByteSource, reader: ByteReader): Promise<WavHeader> {
  const littleEndian = textOf(await reader.take(12), 0, 4) !== 'RIFX';
  let format: WavFormat | null = null;
  let data: Pick<BlockLayout, 'start' | 'end' | 'note'> | null = null;
  let longSize: number | null = null;
  for (let count = 0; count < MAX_CHUNKS && !(format && data); count++) {
    const head = await reader.take(8);
    if (head.length < 8) break;
    const id = textOf(head, 0, 4);
    const size = viewOf(head).getUint32(4, littleEndian);
    const start = reader.position;
    const body = await reader.peek(Math.min(size, 40));
    if (id === 'fmt ') format = parseFormat(body, littleEndian);
    if (id === 'ds64' && body.length >= 16) longSize = Number(viewOf(body).getBigUint64(8, true));
    if (id === 'data') data = { start, ...(await findEnd(source, start, longSize ?? size, littleEndian)) };
    reader.position += size;
    // Not every writer pads an odd chunk, and no chunk's name starts with a zero.
    if (size % 2 === 1 && !(format && data) && (await reader.peek(1))[0] <= 0x20) reader.position++;
  }
  if (!format) throw damaged('WAV', 'its header is incomplete');
  if (!data) throw damaged('WAV', 'it ends before its audio begins');
  return { ...format, ...data };
}
