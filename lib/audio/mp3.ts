import type { ByteSource } from '../call/recording.js';
import type { BlockLayout } from './block-stream.js';
import { checkLength, MAX_HOURS } from './limits.js';
import {
  findFrames,
  isAlike,
  LARGEST_FRAME_BYTES,
  type Mp3Frame,
  parseFrame,
  skipId3,
  statedFrames,
} from './mp3-frames.js';
import { ByteReader, textOf } from './reader.js';
import { type AudioStream, CUT_SHORT, type Note, PARTLY_DAMAGED } from './stream.js';

/** How much may stand before the first frame. */
const LEADING_BYTES = 1 << 16;
const LOWEST_BYTES_PER_SECOND = 1000;
const RUN_BYTES = 4 * LARGEST_FRAME_BYTES;

const RATE_CHANGES = "The MP3's sample rate changes part of the way through. It was analysed up to there.";

/** Runs of whole frames. The decoder would make sound of anything else, so it never sees the rest. */
async function* readRuns(
  reader: ByteReader,
  first: Mp3Frame,
  note: Note,
): AsyncIterable<{ bytes: Uint8Array; frames: number }> {
  const stated = statedFrames(await reader.peek(first.bytes)) ?? 0;
  let count = 0;
  while (reader.remaining > 0) {
    const bytes = await reader.peek(RUN_BYTES);
    let length = 0;
    let frames = 0;
    let frame = parseFrame(bytes, 0);
    for (; isAlike(frame, first) && length + frame.bytes <= bytes.length; frame = parseFrame(bytes, length)) {
      length += frame.bytes;
      frames++;
    }
    count += frames;
    reader.position += length;
    if (length > 0) {
      yield { bytes: bytes.subarray(0, length), frames };
    } else if (isAlike(frame, first)) {
      return note(CUT_SHORT);
    } else {
      const next = await findFrames(reader, reader.end);
      // A download that stopped may have left the rest of the file blank.
      if (!next && bytes.length === RUN_BYTES && !isTag(bytes)) note(CUT_SHORT);
      if (!next) break;
      if (!isAlike(next, first)) return note(RATE_CHANGES);
      if (!isTag(bytes)) note(PARTLY_DAMAGED);
    }
  }
  if (count < stated) note(CUT_SHORT);
}

/** Files that were joined end to end have tags between them. */
function isTag(bytes: Uint8Array): boolean {
  return /^(ID3|TAG|APETAG)/.test(textOf(bytes, 0, 6));
}

/** Counts the frames of a file that could be past the limit, which is far quicker than decoding up to it. */
async function measureSeconds(reader: ByteReader, first: Mp3Frame): Promise<number | null> {
  if (reader.remaining < MAX_HOURS * 3600 * LOWEST_BYTES_PER_SECOND) return null;
  let seconds = 0;
  for await (const { frames } of readRuns(reader, first, () => {})) {
    seconds += (frames * first.samples) / first.sampleRateHz;
    checkLength(seconds);
  }
  return seconds;
}

/** Null when no MP3 is found. `wav` is the file's header, where the frames stand in a WAV file. */
export async function openMp3(source: ByteSource, wav?: BlockLayout): Promise<AudioStream | null> {
  const reader = new ByteReader(source, wav?.start, wav?.end);
  await skipId3(reader);
  const first = await findFrames(reader, reader.position + LEADING_BYTES);
  if (!first) return null;
  const start = reader.position;
  const { sampleRateHz, channelCount } = first;
  return {
    sampleRateHz,
    channelCount,
    durationSeconds: await measureSeconds(reader, first),
    cheap: false,
    async *blocks(note) {
      if (wav?.note) note(wav.note);
      // Windows' encoder ends a whole WAV file within a frame, so only the header knows of a cut.
      const noteFrames: Note = (sentence) => (wav && sentence === CUT_SHORT ? undefined : note(sentence));
      const decoder = new (await import('mpg123-decoder')).MPEGDecoder();
      await decoder.ready;
      try {
        for await (const run of readRuns(new ByteReader(source, start, reader.end), first, noteFrames)) {
          const { channelData, errors } = decoder.decode(run.bytes);
          if (errors.length > 0) note(PARTLY_DAMAGED);
          // The decoder gives mono as two equal channels.
          yield channelData.slice(0, channelCount);
        }
      } finally {
        decoder.free();
      }
    },
  };
}
