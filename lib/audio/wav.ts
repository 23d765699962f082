import type { ByteSource } from '../call/recording.js';
import { type BlockCodec, blockStream } from './block-stream.js';
import { checkLayout } from './limits.js';
import { type PcmEncoding, pcmCodec } from './pcm.js';
import type { ByteReader } from './reader.js';
import type { AudioStream, ForeignAudio } from './stream.js';
import { readWavHeader, type WavFormat } from './wav-header.js';

/** By format tag, then by bytes a sample. Fewer bits than that, such as 12 or 20, fill the upper ones. */
const PCM_ENCODINGS: Record<number, Record<number, PcmEncoding>> = {
  1: { 1: 'uint8', 2: 'int16', 3: 'int24', 4: 'int32' },
  3: { 4: 'float32', 8: 'float64' },
  6: { 1: 'aLaw' },
  7: { 1: 'muLaw' },
};

async function codecOf(format: WavFormat): Promise<BlockCodec | null> {
  const { tag, channelCount, bitsPerSample, littleEndian } = format;
  const encoding = PCM_ENCODINGS[tag]?.[Math.ceil(bitsPerSample / 8)];
  return encoding ? pcmCodec(encoding, channelCount, littleEndian) : null;
}

export async function openWav(source: ByteSource, reader: ByteReader): Promise<AudioStream | ForeignAudio> {
  const header = await readWavHeader(source, reader);
  checkLayout(header.sampleRateHz, header.channelCount);
  const codec = await codecOf(header);
  return codec ? blockStream(source, header, codec) : { foreign: `WAV with format tag ${header.tag}` };
}
