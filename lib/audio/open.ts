import { type ByteSource, type Recording, SAMPLE_RATE_HZ } from '../call/recording.js';
import { joinLegs } from './legs.js';
import { checkLayout, checkLength } from './limits.js';
import { clip } from './pcm.js';
import { ByteReader, textOf } from './reader.js';
import type { AudioStream } from './stream.js';
import { openWav } from './wav.js';

export interface OpenOptions {
  /** The program for codecs that are not built in. Without it, `ffmpeg` is looked for on the PATH. */
  ffmpegPath?: string;
}

async function openStream(source: ByteSource, { ffmpegPath }: OpenOptions): Promise<AudioStream> {
  const reader = new ByteReader(source);
  const stream = /^(RIFF|RIFX|RF64|BW64).{4}WAVE/s.test(textOf(await reader.peek(12)))
    ? await openWav(source, reader)
    : await (await import('./formats.js')).openByContent(source, reader);
  return 'demuxer' in stream
    ? (await import('./ffmpeg.js')).openWithFfmpeg(source, stream, ffmpegPath)
    : stream;
}

async function openFile(source: ByteSource, options: OpenOptions): Promise<Recording> {
  const stream = await openStream(source, options);
  const { sampleRateHz, channelCount } = stream;
  checkLayout(sampleRateHz, channelCount);
  checkLength(stream.durationSeconds ?? 0);
  const notes: string[] = [];
  const note = (sentence: string) => {
    if (!notes.includes(sentence)) notes.push(sentence);
  };
  async function* blocks(): AsyncIterable<Float32Array[]> {
    const decoded =
      sampleRateHz === SAMPLE_RATE_HZ
        ? stream.blocks(note)
        : (await import('./resample.js')).resample(stream.blocks(note), sampleRateHz, channelCount);
    let frames = 0;
    for await (const block of decoded) {
      frames += block[0].length;
      checkLength(frames / SAMPLE_RATE_HZ);
      // Lossy decoders overshoot. The resampler has clipped what it makes of PCM.
      if (block[0].length > 0) yield stream.cheap ? block : block.map(clip);
    }
  }
  if (stream.cheap && sampleRateHz === SAMPLE_RATE_HZ) return { channelCount, blocks, notes };
  return { channelCount, blocks: (await import('./keep.js')).keepPass(blocks, channelCount), notes };
}

/** Opens one file, or the legs of one call as its channels, in the order given. */
export async function openRecording(sources: ByteSource[], options: OpenOptions = {}): Promise<Recording> {
  const files = await Promise.all(sources.map((source) => openFile(source, options)));
  return files.length === 1 ? files[0] : joinLegs(files);
}
