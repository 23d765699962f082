/** Opus and Vorbis, from whichever container holds their packets. */

import { SAMPLE_RATE_HZ } from '../call/recording.js';
import { viewOf } from './reader.js';
import { type AudioStream, damaged, type Note, PARTLY_DAMAGED } from './stream.js';

export interface PacketRun {
  packets: Uint8Array[];
  /** The container's time for the run: Ogg gives its end, WebM its start. */
  time: { startSeconds: number } | { endSeconds: number };
}

/** Each has a WebAssembly instance of its own, which goes with it, so there is nothing to free. */
type Decode = (packets: Uint8Array[]) => Promise<{ channelData: Float32Array[]; errors: unknown[] }>;

export interface PacketCodec {
  sampleRateHz: number;
  channelCount: number;
  /** The encoder's delay, which is not part of the recording. */
  leadingFrames: number;
  start(): Promise<Decode>;
}

export const OPUS_CLOCK_HZ = 48000;

/** Times that jump by more than this mark lost packets or a sender's pause. Past the second, they are not believed. */
export const SHORTEST_GAP_SECONDS = 0.25;
const LONGEST_GAP_SECONDS = 1800;

/** What the decoders' input buffers hold. */
const OPUS_PACKET_BYTES_A_CHANNEL = 3840;
const VORBIS_PACKET_BYTES = 1 << 17;

export function opusCodec(head: Uint8Array): PacketCodec {
  const channels = head[9];
  const isMapped = head[18] > 0;
  if (head.length < (isMapped ? 21 + channels : 19) || (!isMapped && channels > 2)) {
    throw damaged('Opus', 'its header is incomplete');
  }
  const mapping = isMapped && {
    streamCount: head[19],
    coupledStreamCount: head[20],
    channelMappingTable: [...head.subarray(21, 21 + channels)],
  };
  return {
    // The decoder makes this rate itself, for less than it costs to resample.
    sampleRateHz: SAMPLE_RATE_HZ,
    channelCount: channels,
    leadingFrames: Math.round((viewOf(head).getUint16(10, true) * SAMPLE_RATE_HZ) / OPUS_CLOCK_HZ),
    async start() {
      const { OpusDecoder } = await import('opus-decoder');
      const decoder = new OpusDecoder<8000>({ sampleRate: SAMPLE_RATE_HZ, channels, ...mapping });
      await decoder.ready;
      const fits = ({ length }: Uint8Array) => length > 0 && length <= OPUS_PACKET_BYTES_A_CHANNEL * channels;
      return async (packets) => decoder.decodeFrames(packets.filter(fits));
    },
  };
}

export function vorbisCodec([identity, , setup]: Uint8Array[]): PacketCodec {
  if (identity?.length !== 30 || setup?.[0] !== 5) throw damaged('Vorbis', 'its header is incomplete');
  return {
    sampleRateHz: viewOf(identity).getUint32(12, true),
    channelCount: identity[11],
    leadingFrames: 0,
    async start() {
      const decoder = new (await import('@wasm-audio-decoders/ogg-vorbis')).OggVorbisDecoder();
      await decoder.ready;
      return (packets) => {
        // The decoder takes packets only as the frames of a page, and finds its headers on the first.
        const codecFrames = packets
          .filter(({ length }) => length <= VORBIS_PACKET_BYTES)
          .map((data) => ({ data, header: { vorbisSetup: setup } }));
        const pages: unknown = [{ data: identity, codecFrames }];
        return decoder.decodeOggPages(pages as Parameters<typeof decoder.decodeOggPages>[0]);
      };
    },
  };
}

/** On a damaged setup the decoders' WebAssembly traps, or points outside its memory. */
async function guarded<Result>(format: string, use: () => Promise<Result>): Promise<Result> {
  try {
    return await use();
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError)) throw cause;
    throw damaged(format, 'its audio cannot be decoded');
  }
}

function* silence(frames: number, { sampleRateHz, channelCount }: PacketCodec): Iterable<Float32Array[]> {
  for (let left = frames; left > 0; left -= sampleRateHz) {
    yield Array.from({ length: channelCount }, () => new Float32Array(Math.min(left, sampleRateHz)));
  }
}

/** Fills the gaps in the container's times with silence, so that the audio keeps step with a transcript. */
export function packetStream(
  format: string,
  codec: PacketCodec,
  durationSeconds: number | null,
  readRuns: (note: Note) => AsyncIterable<PacketRun>,
): AudioStream {
  const { sampleRateHz, channelCount } = codec;
  async function* blocks(note: Note): AsyncIterable<Float32Array[]> {
    const decode = await guarded(format, codec.start);
    let frames = 0;
    let originSeconds: number | undefined;
    let hasFaults = false;
    for await (const { packets, time } of readRuns(note)) {
      const { channelData, errors } = await guarded(format, () => decode(packets));
      hasFaults ||= errors.length > 0;
      const count = channelData.length === channelCount ? channelData[0].length : 0;
      if (count === 0) continue;
      const startSeconds =
        'startSeconds' in time ? time.startSeconds : time.endSeconds - count / sampleRateHz;
      originSeconds ??= startSeconds;
      const gapSeconds = startSeconds - originSeconds - frames / sampleRateHz;
      if (gapSeconds > SHORTEST_GAP_SECONDS && gapSeconds < LONGEST_GAP_SECONDS) {
        yield* silence(Math.round(gapSeconds * sampleRateHz), codec);
        frames += Math.round(gapSeconds * sampleRateHz);
      }
      yield channelData.map((samples) => samples.subarray(Math.max(0, codec.leadingFrames - frames)));
      frames += count;
    }
    if (hasFaults && frames === 0) throw damaged(format, 'none of its audio can be read');
    if (hasFaults) note(PARTLY_DAMAGED);
  }
  return { sampleRateHz, channelCount, durationSeconds, cheap: false, blocks };
}
