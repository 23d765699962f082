import type { ByteSource } from '../call/recording.js';
import { type BlockCodec, blockStream } from './block-stream.js';
import { checkLayout } from './limits.js';
import { type PcmEncoding, pcmCodec } from './pcm.js';
import type { ByteReader } from './reader.js';
import { type AudioStream, damaged, type ForeignAudio } from './stream.js';
import { readWavHeader, type WavFormat } from './wav-header.js';

/** By format tag, then by bytes a sample. Fewer bits than that, such as 12 or 20, fill the upper ones. */
const PCM_ENCODINGS: Record<number, Record<number, PcmEncoding>> = {
  1: { 1: 'uint8', 2: 'int16', 3: 'int24', 4: 'int32' },
  3: { 4: 'float32', 8: 'float64' },
  6: { 1: 'aLaw' },
  7: { 1: 'muLaw' },
};

const MS_ADPCM = 0x2;
const IMA_ADPCM = 0x11;
const GSM = 0x31;
const MPEG_AUDIO = [0x50, 0x55];

const FOREIGN_CODECS: Record<string, number[]> = {
  'IMA ADPCM of other than 4 bits': [IMA_ADPCM],
  'OKI ADPCM': [0x10, 0x17],
  TrueSpeech: [0x22],
  'stereo or MSN GSM': [GSM, 0x32],
  'G.723.1': [0x14, 0x42, 0xa100],
  'G.726': [0x40, 0x45, 0x64],
  'G.722': [0x65, 0x28f],
  'G.729': [0x83, 0x133, 0x2222],
  AMR: [0x57, 0x58, 0x7a21, 0x7a22],
  AAC: [0xff, 0x1600, 0x1602, 0x706d],
  WMA: [0x160, 0x161, 0x162, 0x163],
  Speex: [0xa109],
};

async function codecOf(format: WavFormat): Promise<BlockCodec | null> {
  const { tag, channelCount, blockBytes, bitsPerSample, littleEndian } = format;
  if (tag === MS_ADPCM) return (await import('./adpcm.js')).msAdpcmCodec(blockBytes, channelCount);
  if (tag === IMA_ADPCM && bitsPerSample === 4) {
    return (await import('./adpcm.js')).imaAdpcmCodec(blockBytes, channelCount);
  }
  if (tag === GSM && channelCount === 1) return (await import('./gsm/decode.js')).WAV_GSM;
  const encodings = PCM_ENCODINGS[tag];
  if (!encodings) return null;
  // Some writers keep 24 bits in 4 bytes, and only the block size shows it.
  const isPadded = bitsPerSample === 24 && blockBytes === 4 * channelCount;
  const encoding = encodings[isPadded ? 4 : Math.ceil(bitsPerSample / 8)];
  if (!encoding) throw damaged('WAV', `its header gives ${bitsPerSample} bits a sample`);
  return pcmCodec(encoding, channelCount, littleEndian);
}

export async function openWav(source: ByteSource, reader: ByteReader): Promise<AudioStream | ForeignAudio> {
  const header = await readWavHeader(source, reader);
  checkLayout(header.sampleRateHz, header.channelCount);
  const codec = await codecOf(header);
  if (codec) return blockStream(source, header, codec);
  if (MPEG_AUDIO.includes(header.tag)) {
    const stream = await (await import('./mp3.js')).openMp3(source, header);
    if (!stream) throw damaged('WAV', 'its MP3 audio cannot be found');
    return stream;
  }
  const name = Object.keys(FOREIGN_CODECS).find((known) => FOREIGN_CODECS[known].includes(header.tag));
  return {
    codec: `${name ?? `codec 0x${header.tag.toString(16)}`} in WAV`,
    demuxer: 'wav',
    note: header.note,
  };
}
