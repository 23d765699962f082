import { normalise, type Scores } from '../call/emotion.js';
import { applyTemperature, type Temperature } from '../learn/calibration.js';
import { type Gmm, scoreGmm } from '../learn/gmm.js';
import { weightOf } from './baseline.js';
import { type Network, runNetwork } from './network.js';
import {
  ANGER,
  HAPPY_CHANGE,
  LOUDNESS,
  NOVELTY,
  OTHER,
  PITCH,
  type VoiceBaseline,
  type VoiceReading,
} from './reading.js';

/** The order of the mixtures. */
export const MOODS = ['anger', 'happy', 'other', 'neutral'] as const;

/** What turns a reading and a baseline into probabilities. */
export interface Judge {
  /** Weighs the turn's own evidence against the caller's usual voice, and gives a point in three dimensions. */
  projection: Network;
  /** One GMM a mood, over those points. */
  mixtures: Gmm[];
  temperature: Temperature;
}

/** Keeps a point where the mixtures have seen data, since far out the widest one wins. */
const POINT_REACH = 7;

/**
 * Actors' neutral is flat, but a calm caller is often as lively as their happiness, or as tense as their fear.
 * Counting a share of those as neutral means that a turn must sound angry, and not merely unlike neutral.
 */
const NEUTRAL_SHARES = { happy: 0.02, other: 0.05 };

/** Training speech has a mean squared deviation of 1, and seldom more than this. */
const FAMILIAR = 2;
const FULLY_TRUSTED_SECONDS = 1.2;
const CEILING = {
  least: 1,
  slope: 1.6,
  usualAnger: 0.3,
  usualRise: 1,
  perDb: 0.1,
  mostDb: 12,
  perNovelty: 1.3,
};

/** The turn alone, and against both baselines. A lone turn is its own baseline, and differs by nothing. */
export function contextOf(reading: VoiceReading, { turns, mean, calm }: VoiceBaseline): Float32Array {
  const { values, speechSeconds } = reading;
  const others = Math.max(0, turns - weightOf(reading));
  const context = [others / (others + 3), Math.min(1, others), Math.min(speechSeconds, 2) - 2];
  for (let at = ANGER; at <= OTHER; at++) context.push(values[at] / 3);
  for (let at = PITCH; at <= HAPPY_CHANGE; at++) {
    const unit = at === LOUDNESS ? 8 : at === PITCH ? 4 : 3;
    for (const usual of [mean, calm])
      context.push(2 * Math.tanh((values[at] - (usual[at] ?? values[at])) / (2 * unit)));
  }
  return new Float32Array(context);
}

export function pointOf(projection: Network, context: Float32Array): number[] {
  const logits = runNetwork(projection, context);
  const centre = (logits[0] + logits[1] + logits[2] + logits[3]) / 4;
  return [0, 1, 3].map((mood) => POINT_REACH * Math.tanh((logits[mood] - centre) / POINT_REACH));
}

/** From 1 down toward 0, for a short turn and for sound unlike the training speech. */
function trustIn({ speechSeconds, values }: VoiceReading): number {
  return Math.min(1, speechSeconds / FULLY_TRUSTED_SECONDS) * Math.min(1, FAMILIAR / values[NOVELTY]) ** 2;
}

/**
 * The most log-odds that anger may have over neutral. The judge has met only actors, whose neutral is unmistakable,
 * and would be sure of many an ordinary telephone voice. Being sure takes a turn that is far angrier than the
 * caller's calm ones, or a caller who sounds angry throughout, and more of either when the sound is unfamiliar.
 */
function mostAnger({ values }: VoiceReading, { mean, calm }: VoiceBaseline): number {
  const over = (usual: number[], at: number) => values[at] - (usual[at] ?? values[at]);
  const louder = Math.max(-CEILING.mostDb, Math.min(CEILING.mostDb, over(calm, LOUDNESS)));
  const risen = over(calm, ANGER) + CEILING.perDb * louder - CEILING.usualRise;
  const throughout = values[ANGER] - over(mean, ANGER) / 2 - CEILING.usualAnger;
  const doubt = CEILING.perNovelty * Math.max(0, values[NOVELTY] - 1);
  return CEILING.least + CEILING.slope * Math.max(0, Math.max(risen, throughout) - doubt);
}

export function judge(model: Judge, reading: VoiceReading, baseline: VoiceBaseline): Scores {
  const point = pointOf(model.projection, contextOf(reading, baseline));
  const likelihoods = model.mixtures.map((gmm) => scoreGmm(gmm, point));
  const [anger, happy, other, flat] = applyTemperature(model.temperature, likelihoods);
  const neutral = Math.max(
    flat + NEUTRAL_SHARES.happy * happy + NEUTRAL_SHARES.other * other,
    anger * Math.exp(-mostAnger(reading, baseline)),
  );
  const trust = trustIn(reading);
  return normalise({ anger: anger ** trust, happy: happy ** trust, neutral: neutral ** trust });
}
