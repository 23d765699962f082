import type { ByteSource } from '../call/recording.js';
import { crcOf } from './crc.js';
import { OPUS_CLOCK_HZ, opusCodec, type PacketRun, packetStream, vorbisCodec } from './packets.js';
import { ByteReader, textOf, viewOf } from './reader.js';
import {
  type AudioStream,
  CUT_SHORT,
  damaged,
  type ForeignAudio,
  MORE_TRACKS,
  type Note,
  PARTLY_DAMAGED,
} from './stream.js';

interface Page {
  flags: number;
  /** The codec's clock at the end of the last packet that ends here. */
  granule: number;
  serial: number;
  sequence: number;
  /** A size under 255 ends a packet. */
  segments: Uint8Array;
  body: Uint8Array;
}

const CONTINUED = 1;
const FIRST = 2;
const LAST = 4;
const HEADER_BYTES = 27;
const LARGEST_PAGE_BYTES = HEADER_BYTES + 255 * 256;
/** No audio packet comes near this, and a comment with a picture is not needed whole. */
const LARGEST_PACKET_BYTES = 1 << 20;

const SIGNATURES = { Opus: 'OpusHead', Vorbis: '\x01vorbis', Speex: 'Speex', FLAC: '\x7fFLAC' };
const HEADER_PACKETS: Record<string, number> = { Opus: 2, Vorbis: 3 };

const crc32 = crcOf(32, 0x04c11db7);

function parsePage(bytes: Uint8Array): Page | null {
  if (bytes.length < HEADER_BYTES || textOf(bytes, 0, 4) !== 'OggS') return null;
  const view = viewOf(bytes);
  const bodyStart = HEADER_BYTES + bytes[26];
  const segments = bytes.subarray(HEADER_BYTES, bodyStart);
  const end = segments.reduce((sum, size) => sum + size, bodyStart);
  const crc = crc32(bytes.subarray(26, end), crc32(new Uint8Array(4), crc32(bytes.subarray(0, 22))));
  if (end > bytes.length || crc !== view.getUint32(22, true)) return null;
  return {
    flags: bytes[5],
    granule: Number(view.getBigInt64(6, true)),
    serial: view.getUint32(14, true),
    sequence: view.getUint32(18, true),
    segments,
    body: bytes.subarray(bodyStart, end),
  };
}

async function* readPages(reader: ByteReader, note: Note): AsyncIterable<Page> {
  let isLost = false;
  while (reader.remaining > 0) {
    const bytes = await reader.peek(LARGEST_PAGE_BYTES);
    const page = parsePage(bytes);
    if (page) {
      if (isLost) note(PARTLY_DAMAGED);
      isLost = false;
      reader.position += HEADER_BYTES + page.segments.length + page.body.length;
      yield page;
    } else {
      isLost = true;
      await reader.skipTo('O'.charCodeAt(0));
    }
  }
}

function codecOf(page: Page): string | undefined {
  const start = page.flags & FIRST ? textOf(page.body, 0, 8) : '';
  return Object.entries(SIGNATURES).find(([, signature]) => start.startsWith(signature))?.[0];
}

/** The packets of the stream that `first` opens, and of any just like it that were appended to the file. */
async function* readPackets(source: ByteSource, first: Page, note: Note) {
  let { serial, sequence } = first;
  let hasAudio = false;
  let hasEnded = false;
  let partial: Uint8Array | null = null;
  let count = 0;
  for await (const page of readPages(new ByteReader(source), note)) {
    if (hasAudio && page.flags & FIRST) {
      if (Buffer.compare(page.body, first.body) === 0) [serial, count] = [page.serial, 0];
      else if (page.serial === serial) serial = -1;
    }
    if (page.serial !== serial) {
      if (codecOf(page)) note(MORE_TRACKS);
      continue;
    }
    if (!(page.flags & CONTINUED)) partial = new Uint8Array(0);
    else if (page.sequence !== sequence + 1) partial = null;
    sequence = page.sequence;
    hasEnded = (page.flags & LAST) > 0;
    hasAudio ||= page.granule > 0;
    const packets: Uint8Array[] = [];
    let start = 0;
    let end = 0;
    for (const size of page.segments) {
      end += size;
      if (size === 255) continue;
      if (partial) packets.push(extend(partial, page.body.subarray(start, end)));
      [partial, start] = [new Uint8Array(0), end];
    }
    partial &&= extend(partial, page.body.subarray(start));
    yield { packets, firstIndex: count, granule: page.granule };
    count += packets.length;
  }
  if (!hasEnded) note(CUT_SHORT);
}

function extend(packet: Uint8Array, more: Uint8Array): Uint8Array {
  if (packet.length > LARGEST_PACKET_BYTES) return packet;
  return packet.length === 0 ? more : Buffer.concat([packet, more]);
}

/** The last page's clock, less that of the first page of audio: a capture of a live stream starts late. */
async function measureGranules(source: ByteSource, serial: number, firstGranule: number): Promise<number> {
  let last = firstGranule;
  const tail = new ByteReader(source, Math.max(0, source.size - 2 * LARGEST_PAGE_BYTES));
  for await (const page of readPages(tail, () => {})) {
    if (page.serial === serial) last = Math.max(last, page.granule);
  }
  return last - firstGranule;
}

export async function openOgg(source: ByteSource, reader: ByteReader): Promise<AudioStream | ForeignAudio> {
  let first: Page | undefined;
  for await (first of readPages(reader, () => {})) if (codecOf(first) || !(first.flags & FIRST)) break;
  const name = first && codecOf(first);
  if (!first || !name) throw damaged('Ogg', 'it starts with no audio track');
  const headerCount = HEADER_PACKETS[name];
  if (!headerCount) return { codec: `${name} in Ogg`, demuxer: 'ogg' };
  const headers: Uint8Array[] = [];
  let firstGranule = 0;
  for await (const { packets, granule } of readPackets(source, first, () => {})) {
    headers.push(...packets);
    firstGranule = granule;
    if (headers.length > headerCount) break;
  }
  if (headers.length < headerCount) throw damaged('Ogg', 'it ends before its audio begins');
  const codec = name === 'Opus' ? opusCodec(headers[0]) : vorbisCodec(headers);
  const clockHz = name === 'Opus' ? OPUS_CLOCK_HZ : codec.sampleRateHz;
  const opening = first;
  async function* readRuns(note: Note): AsyncIterable<PacketRun> {
    for await (const { packets, firstIndex, granule } of readPackets(source, opening, note)) {
      const audio = packets.slice(Math.max(0, headerCount - firstIndex));
      if (audio.length > 0) yield { packets: audio, time: { endSeconds: granule / clockHz } };
    }
  }
  return packetStream(
    'Ogg',
    codec,
    (await measureGranules(source, first.serial, firstGranule)) / clockHz,
    readRuns,
  );
}
