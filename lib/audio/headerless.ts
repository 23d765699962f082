import type { ByteSource } from '../call/recording.js';
import { type BlockCodec, blockStream } from './block-stream.js';
import { type PcmEncoding, pcmCodec } from './pcm.js';
import { type AudioStream, CUT_SHORT, damaged, type ForeignAudio } from './stream.js';

const G711: [RegExp, PcmEncoding][] = [
  // Asterisk's `.pcm` is μ-law, but other programs' is anything, so it is not guessed at.
  [/\.(ulaw|mulaw|ulw|ul|mu|pcmu)$/i, 'muLaw'],
  [/\.(alaw|alw|al|pcma)$/i, 'aLaw'],
];

const FOREIGN: [RegExp, ForeignAudio][] = [
  [/\.g722$/i, { codec: 'G.722', demuxer: 'g722' }],
  [/\.g723$/i, { codec: 'G.723.1', demuxer: 'g723_1' }],
  [/\.g729$/i, { codec: 'G.729', demuxer: 'g729' }],
];

function monoStream(source: ByteSource, codec: BlockCodec, sampleRateHz = 8000): AudioStream {
  const note = source.size % codec.blockBytes === 0 ? null : CUT_SHORT;
  return blockStream(source, { sampleRateHz, channelCount: 1, start: 0, end: source.size, note }, codec);
}

async function openGsm(source: ByteSource, head: Uint8Array): Promise<AudioStream> {
  const { RAW_FRAME_BYTES, RAW_SIGNATURE } = await import('./gsm/frame.js');
  if (head.some((byte, at) => at % RAW_FRAME_BYTES === 0 && byte >> 4 !== RAW_SIGNATURE)) {
    throw damaged('GSM', 'it does not hold GSM 6.10 frames');
  }
  return monoStream(source, (await import('./gsm/decode.js')).RAW_GSM);
}

/** Asterisk's files that have nothing but their extension to go by. Null for any other name. */
export async function openHeaderless(
  source: ByteSource,
  head: Uint8Array,
): Promise<AudioStream | ForeignAudio | null> {
  const { name } = source;
  if (/\.gsm$/i.test(name)) return openGsm(source, head);
  const linear = /\.sli?n(8|12|16|24|32|44|48|96|192)?$/i.exec(name);
  if (linear)
    return monoStream(
      source,
      pcmCodec('int16', 1),
      linear[1] === '44' ? 44100 : 1000 * Number(linear[1] ?? 8),
    );
  const encoding = G711.find(([extension]) => extension.test(name))?.[1];
  if (encoding) return monoStream(source, pcmCodec(encoding, 1));
  return FOREIGN.find(([extension]) => extension.test(name))?.[1] ?? null;
}
