import type { Role } from './result.js';

/** A word, or a whole cue where the format times nothing finer. */
export interface Utterance {
  startSeconds: number;
  endSeconds: number;
  text: string;
  speaker: string | null;
  /** The recording's channel, where the transcript states it. */
  channel: number | null;
}

export interface Transcript {
  /** In order of their start. */
  utterances: Utterance[];
  /** The roles that the transcript states, by speaker. */
  roles: Map<string, Role>;
  /** A BCP 47 tag, where the transcript states one. */
  language: string | null;
}
