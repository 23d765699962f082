export const EMOTIONS = ['anger', 'happy', 'neutral'] as const;

export type Emotion = (typeof EMOTIONS)[number];

/** `garbage` is sound that is not the caller speaking: music, tones, a cough, the agent's echo. */
export type TurnEmotion = Emotion | 'garbage';

/** Probabilities that sum to one. */
export type Scores = Record<Emotion, number>;

export function mapScores(scoreOf: (emotion: Emotion) => number): Scores {
  return { anger: scoreOf('anger'), happy: scoreOf('happy'), neutral: scoreOf('neutral') };
}

/** Scales non-negative weights, not all zero, to sum to one. */
export function normalise(weights: Scores): Scores {
  const total = weights.anger + weights.happy + weights.neutral;
  return mapScores((emotion) => weights[emotion] / total);
}

/** The likeliest emotion. A tie goes to neutral, then to happy, so that it never accuses anyone. */
export function topEmotion({ anger, happy, neutral }: Scores): Emotion {
  if (anger > happy && anger > neutral) return 'anger';
  return happy > neutral ? 'happy' : 'neutral';
}
