import { EMOTIONS, type Emotion, mapScores } from '../../call/emotion.js';
import { round } from '../../call/round.js';
import { fitLogistic } from '../../learn/logistic.js';
import { type Feature, findFeatures, isCue } from '../../words/features.js';
import { indexModel, type WordsModel } from '../../words/model.js';

export interface TrainingText {
  words: string[];
  emotion: Emotion;
  weight: number;
  general: boolean;
  embedding?: Float32Array;
}

/** How firmly each kind of weight is held to where it started. */
export interface Penalties {
  term: number;
  cue: number;
  embedding: number;
}

export const FROM_SCRATCH: Penalties = { term: 0.3, cue: 10, embedding: 1 };
export const ADAPTING: Penalties = { term: 0.1, cue: 10, embedding: 1 };

const ITERATIONS = 100;
/** In a large corpus, the terms of one or two texts are noise, and most of the model's size. */
const TEXTS_PER_REQUIRED_USE = 15_000;
const GENERAL = ':general';

/** Logistic regression that starts from `model` and is pulled back toward it, with the classes weighed equally. */
export function refitWeights(model: WordsModel, texts: TrainingText[], penalties: Penalties): WordsModel {
  const { columns: known, cues } = indexModel(model);
  const found = texts.map((text) => featuresOf(text, findFeatures(cues, text.words)));
  const names = [...new Set([...model.features, ...frequentNames(found, texts)])];
  const columns = new Map(names.map((name, column) => [name, column]));
  const embeddingColumns = Array.from({ length: model.embeddingSize }, (_, index) => names.length + index);

  const rows = found.map((features, index) => {
    const kept = features.filter(({ name }) => columns.has(name));
    return {
      indexes: Int32Array.from([...kept.map(({ name }) => columns.get(name) ?? 0), ...embeddingColumns]),
      values: Float32Array.from([...kept.map(({ value }) => value), ...(texts[index].embedding ?? [])]),
    };
  });
  const startOf = (weights: number[]) => [
    ...names.map((name) => weights[known.get(name) ?? -1] ?? 0),
    ...weights.slice(model.features.length),
  ];
  const penaltyOf = (name: string) =>
    isCue(name) && !name.startsWith(GENERAL) ? penalties.cue : penalties.term;
  const fitted = fitLogistic(
    rows,
    texts.map(({ emotion }) => EMOTIONS.indexOf(emotion)),
    {
      classes: EMOTIONS.length,
      dimensions: names.length + model.embeddingSize,
      weights: balance(texts),
      l2: [...names.map(penaltyOf), ...embeddingColumns.map(() => penalties.embedding)],
      prior: {
        weights: EMOTIONS.map((emotion) => startOf(model.weights[emotion])),
        biases: EMOTIONS.map((emotion) => model.biases[emotion]),
      },
      iterations: ITERATIONS,
    },
  );

  const kept = names.flatMap((name, column) => (name.startsWith(GENERAL) ? [] : [column]));
  // Only differences between classes matter, and a column of zeros is short to store.
  const [anger, happy, neutral] = fitted.weights.map((weights) =>
    [...kept, ...embeddingColumns].map((column) => round(weights[column] - fitted.weights[2][column], 2)),
  );
  return {
    ...model,
    features: kept.map((column) => names[column]),
    weights: { anger, happy, neutral },
    biases: mapScores((emotion) => round(fitted.biases[EMOTIONS.indexOf(emotion)] - fitted.biases[2], 2)),
  };
}

/**
 * "Ridiculous" is banter in a forum and anger on a call. So general texts get a bias and cue weights of their
 * own, which are dropped after the fit, and share only the weights of terms.
 */
function featuresOf({ general }: TrainingText, features: Feature[]): Pick<Feature, 'name' | 'value'>[] {
  if (!general) return features;
  const own = features.map(({ name, value }) => ({ name: isCue(name) ? GENERAL + name : name, value }));
  return [...own, { name: GENERAL, value: 1 }];
}

function frequentNames(found: { name: string }[][], texts: TrainingText[]): string[] {
  const uses = new Map<string, number>();
  found.forEach((features, index) => {
    for (const { name } of features) uses.set(name, (uses.get(name) ?? 0) + Math.max(1, texts[index].weight));
  });
  const required = texts.length / TEXTS_PER_REQUIRED_USE;
  return [...uses].filter(([, count]) => count >= required).map(([name]) => name);
}

/** Weights that give each class the same total, among general texts and among the rest. */
function balance(texts: TrainingText[]): number[] {
  const totals = [false, true].map((general) => {
    const total = mapScores(() => 0);
    for (const text of texts) if (text.general === general) total[text.emotion] += text.weight;
    return total;
  });
  return texts.map(({ emotion, general, weight }) => {
    const total = totals[Number(general)];
    return (weight * (total.anger + total.happy + total.neutral)) / (EMOTIONS.length * total[emotion]);
  });
}
