import { InputError } from '../call/errors.js';

export type Note = (sentence: string) => void;

/** A file's audio at its own rate: what every format's reader returns. */
export interface AudioStream {
  sampleRateHz: number;
  channelCount: number;
  /** Where it is known without decoding. */
  durationSeconds: number | null;
  /** Reading it again costs no more than keeping it would. */
  cheap: boolean;
  /** Like `Recording.blocks`. Calls `note` with a sentence for whatever is amiss. */
  blocks(note: Note): AsyncIterable<Float32Array[]>;
}

export const CUT_SHORT = 'The recording is cut short. It was analysed as far as it goes.';

export const PARTLY_DAMAGED =
  'Part of the recording is damaged and was left out, so times after that point may be early.';

export const MORE_TRACKS = 'The file holds more than one audio track. Only the first was analysed.';

export function damaged(format: string, fault: string): InputError {
  return new InputError(`The ${format} file is damaged: ${fault}.`);
}

/** Audio that only ffmpeg can decode. */
export interface ForeignAudio {
  /** As its users know it, such as `AAC in MP4`. */
  codec: string;
  /** ffmpeg's name for the container. */
  demuxer: string;
  note?: string | null;
}
