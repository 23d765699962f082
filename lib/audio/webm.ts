import { InputError } from '../call/errors.js';
import type { ByteSource } from '../call/recording.js';
import { parseVariable, peekElement, unlace, unsignedOf } from './ebml.js';
import { opusCodec, type PacketRun, packetStream, SHORTEST_GAP_SECONDS, vorbisCodec } from './packets.js';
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

const SEGMENT = 0x18538067;
const INFO = 0x1549a966;
const TICK_NANOSECONDS = 0x2ad7b1;
const DURATION = 0x4489;
const TRACKS = 0x1654ae6b;
const TRACK = 0xae;
const TRACK_NUMBER = 0xd7;
const CODEC_ID = 0x86;
const CODEC_PRIVATE = 0x63a2;
const CLUSTER = 0x1f43b675;
const CLUSTER_TIME = 0xe7;
const BLOCK_GROUP = 0xa0;
const BLOCKS = [0xa1, 0xa3];

/** Their children are read as if they stood beside them, so a size that was left open does not matter. */
const ENTERED = [SEGMENT, INFO, TRACKS, TRACK, CLUSTER, BLOCK_GROUP];
/** Of a longer element, such as a video frame, only this much is read. */
const LARGEST_BODY_BYTES = 1 << 16;
const PACKETS_AT_ONCE = 100;

interface Track {
  number: number;
  codecId: string;
  setup: Uint8Array;
}

async function skipToCluster(reader: ByteReader): Promise<void> {
  do await reader.skipTo(CLUSTER >>> 24);
  while (reader.remaining > 0 && (await peekElement(reader))?.id !== CLUSTER);
}

async function* readElements(
  reader: ByteReader,
  note: Note,
): AsyncIterable<{ id: number; body: Uint8Array }> {
  while (reader.remaining > 0) {
    const head = await peekElement(reader);
    if (head && ENTERED.includes(head.id)) {
      reader.position += head.headBytes;
      if (head.size > reader.remaining && head.size < Infinity) note(CUT_SHORT);
      yield { id: head.id, body: new Uint8Array(0) };
    } else if (head && head.headBytes + head.size <= reader.remaining) {
      reader.position += head.headBytes;
      const body = await reader.peek(Math.min(head.size, LARGEST_BODY_BYTES));
      reader.position += head.size;
      yield { id: head.id, body };
    } else {
      await skipToCluster(reader);
      note(reader.remaining > 0 ? PARTLY_DAMAGED : CUT_SHORT);
    }
  }
}

async function readHeader(reader: ByteReader) {
  const tracks: Track[] = [];
  let tickSeconds = 1e-3;
  let durationTicks = 0;
  for await (const { id, body } of readElements(reader, () => {})) {
    if (id === CLUSTER) break;
    if (id === TICK_NANOSECONDS) tickSeconds = unsignedOf(body) / 1e9;
    if (id === DURATION && body.length === 4) durationTicks = viewOf(body).getFloat32(0);
    if (id === DURATION && body.length === 8) durationTicks = viewOf(body).getFloat64(0);
    if (id === TRACK) tracks.push({ number: 0, codecId: '', setup: body });
    const track = tracks.at(-1);
    if (track && id === TRACK_NUMBER) track.number = unsignedOf(body);
    if (track && id === CODEC_ID) track.codecId = /^[\w/]*/.exec(textOf(body, 0, 32))?.[0] ?? '';
    if (track && id === CODEC_PRIVATE) track.setup = body;
  }
  if (tracks.length === 0) throw damaged('WebM', 'it ends before its audio begins');
  const audio = tracks.filter((track) => track.codecId.startsWith('A_'));
  if (audio.length === 0) throw new InputError('The WebM file has no audio track.');
  return { audio, tickSeconds, durationSeconds: durationTicks * tickSeconds || null };
}

/** A run ends where the times jump, so that the gap can be filled in its place. */
async function* readRuns(
  source: ByteSource,
  track: Track,
  tickSeconds: number,
  note: Note,
): AsyncIterable<PacketRun> {
  let run: PacketRun = { packets: [], time: { startSeconds: 0 } };
  let clusterTicks = 0;
  let lastSeconds = -Infinity;
  for await (const { id, body } of readElements(new ByteReader(source), note)) {
    if (id === CLUSTER_TIME) clusterTicks = unsignedOf(body);
    const number = BLOCKS.includes(id) ? parseVariable(body, 0) : null;
    if (number?.value !== track.number || body.length < number.width + 3) continue;
    const at = number.width;
    const startSeconds = (clusterTicks + (((body[at] << 24) >> 16) | body[at + 1])) * tickSeconds;
    if (run.packets.length >= PACKETS_AT_ONCE || startSeconds - lastSeconds > SHORTEST_GAP_SECONDS) {
      if (run.packets.length > 0) yield run;
      run = { packets: [], time: { startSeconds } };
    }
    lastSeconds = startSeconds;
    const lacing = (body[at + 2] >> 1) & 3;
    // A copy, since a view would hold on to all the video that was read with it.
    const payload = Buffer.from(body.subarray(at + 3));
    run.packets.push(...(lacing === 0 ? [payload] : unlace(payload, lacing)));
  }
  if (run.packets.length > 0) yield run;
}

export async function openWebm(source: ByteSource, reader: ByteReader): Promise<AudioStream | ForeignAudio> {
  const { audio, tickSeconds, durationSeconds } = await readHeader(reader);
  const [track] = audio;
  if (track.codecId !== 'A_OPUS' && track.codecId !== 'A_VORBIS') {
    return { codec: `${track.codecId.slice(2)} in Matroska`, demuxer: 'matroska' };
  }
  const codec = track.codecId === 'A_OPUS' ? opusCodec(track.setup) : vorbisCodec(unlace(track.setup));
  return packetStream('WebM', codec, durationSeconds, (note) => {
    if (audio.length > 1) note(MORE_TRACKS);
    return readRuns(source, track, tickSeconds, note);
  });
}
