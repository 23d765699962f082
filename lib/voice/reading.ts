/** All that is kept of one turn's sound. Plain JSON of under 100 bytes, so that a live call can carry many. */
export interface VoiceReading {
  garbage: boolean;
  speechSeconds: number;
  /** Empty when there is nothing to judge. Otherwise at most `MOST_VALUES` numbers that only the model reads. */
  values: number[];
}

/** Where the default model keeps what in `values`. */
export const [PITCH, LOUDNESS, ANGER, HAPPY, OTHER, ANGER_CHANGE, HAPPY_CHANGE, NOVELTY, MOST_VALUES] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8,
];

/** The caller's usual voice. */
export interface VoiceBaseline {
  /** How many turns it rests on, with short ones counted in part. */
  turns: number;
  /** The mean of each value. */
  mean: number[];
  /** The same, leaning on the calmest turns, so that a mostly angry call keeps a fair baseline. */
  calm: number[];
}
