import { ANGER, HAPPY, type VoiceBaseline, type VoiceReading } from './reading.js';

/** A turn of this length counts in full. */
const FULL_TURN_SECONDS = 1.5;
/** A turn counts e times less as calm for each this much of log-odds against neutral. */
const CALM_SOFTNESS = 1.5;

export function weightOf({ speechSeconds }: VoiceReading): number {
  return Math.min(1, speechSeconds / FULL_TURN_SECONDS);
}

function weightedMean(readings: VoiceReading[], weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return (readings[0]?.values ?? []).map(
    (_, at) => readings.reduce((sum, { values }, turn) => sum + weights[turn] * values[at], 0) / total,
  );
}

/** Past neutral, a turn is no calmer for being duller. */
function calmness({ values }: VoiceReading): number {
  return 1 / (1 + Math.exp(Math.min(30, Math.max(values[ANGER], values[HAPPY])) / CALM_SOFTNESS + 0.5));
}

export function usualVoice(readings: readonly VoiceReading[]): VoiceBaseline {
  const spoken = readings.filter(({ speechSeconds }) => speechSeconds > 0);
  const weights = spoken.map(weightOf);
  return {
    turns: weights.reduce((sum, weight) => sum + weight, 0),
    mean: weightedMean(spoken, weights),
    calm: weightedMean(
      spoken,
      spoken.map((reading, turn) => weights[turn] * calmness(reading)),
    ),
  };
}
