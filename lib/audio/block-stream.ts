import type { ByteSource } from '../call/recording.js';
import { isLocalFile } from './bytes.js';
import { ByteReader } from './reader.js';
import type { AudioStream } from './stream.js';

/** Small enough to stay in the processor's cache, large enough that handing it on costs nothing. */
const FRAMES_AT_ONCE = 1 << 15;

/** A codec whose blocks all have one size: PCM, G.711, ADPCM and GSM. */
export interface BlockCodec {
  blockBytes: number;
  blockFrames: number;
  /** Starts a pass. The decoder takes whole blocks, but for the last, and returns the frames that it wrote. */
  start(): (bytes: Uint8Array, channels: Float32Array[]) => number;
}

export interface BlockLayout {
  sampleRateHz: number;
  channelCount: number;
  start: number;
  end: number;
  note: string | null;
}

/** A local file is read into one array again and again, since fresh memory costs more than the reading. */
async function* readPieces(source: ByteSource, { start, end }: BlockLayout, pieceBytes: number) {
  if (isLocalFile(source)) {
    const piece = new Uint8Array(pieceBytes);
    for (let at = start; at < end; at += pieceBytes) yield source.readInto(piece.subarray(0, end - at), at);
  } else {
    for (const reader = new ByteReader(source, start, end); reader.remaining > 0; )
      yield await reader.take(pieceBytes);
  }
}

export function blockStream(source: ByteSource, layout: BlockLayout, codec: BlockCodec): AudioStream {
  const { sampleRateHz, channelCount, start, end } = layout;
  const blockCount = Math.ceil((end - start) / codec.blockBytes);
  const blocksAtOnce = Math.min(blockCount, Math.ceil(FRAMES_AT_ONCE / codec.blockFrames));
  return {
    sampleRateHz,
    channelCount,
    durationSeconds: (blockCount * codec.blockFrames) / sampleRateHz,
    cheap: codec.blockFrames === 1,
    async *blocks(note) {
      if (layout.note) note(layout.note);
      const decode = codec.start();
      const channels = Array.from(
        { length: channelCount },
        () => new Float32Array(blocksAtOnce * codec.blockFrames),
      );
      for await (const bytes of readPieces(source, layout, blocksAtOnce * codec.blockBytes)) {
        const frames = decode(bytes, channels);
        yield channels.map((samples) => samples.subarray(0, frames));
      }
    },
  };
}
