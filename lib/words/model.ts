import type { Emotion, Scores } from '../call/emotion.js';
import { type ModelFormat, readModelFile, writeModelFile } from '../call/model-file.js';
import { indexPatterns, type PatternIndex } from './patterns.js';

export type WordsRecipe = 'default' | 'two-stream';

/** Plain JSON, and never changed once made. */
export interface WordsModel {
  /** `default` adds weights as log-odds. `two-stream` has a weight of one for each keyword, and counts. */
  recipe: WordsRecipe;
  /** Primary BCP 47 subtags. Empty when the training texts were in none that we can name. */
  languages: string[];
  /** The lexicon: each kind of phrase with its patterns. */
  cues: [string, string[]][];
  features: string[];
  /** The length of the sentence embedding that the model needs, or zero. */
  embeddingSize: number;
  /** One for each feature, then one for each number of the embedding. */
  weights: Record<Emotion, number[]>;
  biases: Scores;
}

export interface ModelIndex {
  columns: Map<string, number>;
  cues: PatternIndex<string>;
}

const FORMAT: ModelFormat = { fileName: 'words.json', version: 1, features: 'terms+stems+negation+cues' };

const indexes = new WeakMap<WordsModel, ModelIndex>();

export function loadWordsModel(directory: string): WordsModel {
  return readModelFile(directory, FORMAT);
}

export function saveWordsModel(directory: string, model: WordsModel): void {
  writeModelFile(directory, FORMAT, model);
}

/** Built at first use, so that a call with no transcript never pays for it. */
export function indexModel(model: WordsModel): ModelIndex {
  let index = indexes.get(model);
  if (!index) {
    const columns = new Map<string, number>();
    for (let column = 0; column < model.features.length; column++)
      columns.set(model.features[column], column);
    index = { columns, cues: indexPatterns(model.cues) };
    indexes.set(model, index);
  }
  return index;
}
