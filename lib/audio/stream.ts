import { InputError } from '../call/errors.js';

/** A file's audio at its own rate: what every format's reader returns. */
export interface AudioStream {
  sampleRateHz: number;
  channelCount: number;
  /** Where it is known without decoding. */
  durationSeconds: number | null;
  /** Reading it again costs no more than keeping it would. */
  cheap: boolean;
  /** Like `Recording.blocks`. Calls `note` with a sentence for whatever is amiss. */
  blocks(note: (sentence: string) => void): AsyncIterable<Float32Array[]>;
}

export const CUT_SHORT = 'The recording is cut short. It was analysed as far as it goes.';

export const PARTLY_DAMAGED =
  'Part of the recording is damaged and was left out, so times after that point may be early.';

export function damaged(format: string, fault: string): InputError {
  return new InputError(`The ${format} file is damaged: ${fault}.`);
}

/** Audio that only ffmpeg can decode, by the name that its users know. */
export interface ForeignAudio {
  foreign: string;
}
