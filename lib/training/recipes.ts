import { EMOTIONS, type Emotion, mapScores } from '../call/emotion.js';
import type { OwnInput } from '../decision/history.js';
import { CALL_BASE_RATES, type DecisionModel } from '../decision/model.js';
import type { WordsRecipe } from '../words/model.js';
import type { RecipeName } from './recipe-names.js';

export interface Recipe extends Omit<DecisionModel, 'history'> {
  /** Null where the method has no such part. */
  words: WordsRecipe | null;
  history: OwnInput | null;
  /** The emotions that its voice model needs examples of. */
  voiceEmotions: readonly Emotion[];
}

const EQUAL_RATES = mapScores(() => 1 / EMOTIONS.length);

export const RECIPES: Record<RecipeName, Recipe> = {
  default: {
    voiceEmotions: EMOTIONS,
    words: 'default',
    fusion: 'product',
    baseRates: CALL_BASE_RATES,
    history: 'probability',
  },
  // Gupta and Rajput: GMMs on pitch and energy, counted keywords, and their entropy-weighted sum.
  'two-stream': {
    voiceEmotions: EMOTIONS,
    words: 'two-stream',
    fusion: 'sum',
    baseRates: EQUAL_RATES,
    history: null,
  },
  // Schmitt, Polzehl and Minker: an SVM on ranked acoustic features, two HMMs, and an SVM over the three.
  'anger-history': {
    voiceEmotions: ['anger', 'neutral'],
    words: null,
    fusion: 'voice',
    baseRates: EQUAL_RATES,
    history: 'label',
  },
};
