import { type Emotion, mapScores, type Scores, topEmotion } from '../../call/emotion.js';
import { ModelError } from '../../call/errors.js';
import { sum } from '../../learn/rows.js';
import { guessLanguage } from '../../words/language.js';
import type { WordsModel, WordsRecipe } from '../../words/model.js';
import { wordsOf } from '../../words/tokens.js';
import { chooseKeywords } from './dictionaries.js';
import { addEncoder } from './encoder.js';
import { readLexicon } from './lexicon.js';
import { readLines, SENTENCE_KINDS } from './sources.js';
import { ADAPTING, FROM_SCRATCH, refitWeights, type TrainingText } from './weights.js';

export interface LabelledText {
  text: string;
  /** `other` is sadness, fear and the like, and is learnt as neutral. Scores suit a text that could be either. */
  label: Emotion | 'other' | Scores;
  /** One unless given. */
  weight?: number;
  /** Not from a service conversation: it teaches words, but not how sure to be of them on a call. */
  general?: boolean;
}

export type Embed = (texts: string[]) => Promise<Float32Array[]>;

export interface WordsFitOptions {
  recipe?: WordsRecipe;
  embed?: Embed;
}

type Prepared = TrainingText & { emotion: Emotion };

/** How much one of our own sentences resists an adaptation, beside one of the user's turns. */
const ANCHOR_WEIGHT = 0.3;
/** A few stray foreign texts do not teach a language. */
const MIN_LANGUAGE_SHARE = 0.2;

export async function fitWordsModel(
  examples: LabelledText[],
  options: WordsFitOptions = {},
): Promise<WordsModel> {
  const { recipe = 'default' } = options;
  const texts = await prepare(examples);
  const languages = findLanguages(texts);
  const { cues, priors } = recipe === 'default' ? readLexicon() : { cues: [], priors: countKeywords(texts) };
  const column = (emotion: Emotion) => Array.from(priors.values(), (prior) => prior[emotion]);
  const start: WordsModel = {
    recipe,
    languages,
    cues,
    features: [...priors.keys()],
    embeddingSize: 0,
    weights: { anger: column('anger'), happy: column('happy'), neutral: column('neutral') },
    biases: mapScores(() => 0),
  };
  if (recipe !== 'default') return start;
  const model = refitWeights(start, texts, FROM_SCRATCH);
  // An encoder would learn a general corpus's topics, and misread a call's.
  const service = examples.filter(({ general }) => !general);
  return options.embed ? addEncoder(model, await prepare(service, options.embed)) : model;
}

/** Moves a model toward a user's own turns, as far as their number justifies. */
export async function adaptWordsModel(
  model: WordsModel,
  examples: LabelledText[],
  options: Pick<WordsFitOptions, 'embed'> = {},
): Promise<WordsModel> {
  if (model.recipe !== 'default') {
    throw new ModelError('A words model of the two-stream recipe cannot be adapted. Train it from scratch.');
  }
  const embed = model.embeddingSize > 0 ? options.embed : undefined;
  const texts = await prepare(examples, embed);
  if (texts.some(({ embedding }) => (embedding?.length ?? 0) !== model.embeddingSize)) {
    throw new ModelError(
      'This words model was trained with a sentence encoder. Adapt it with the neural engine.',
    );
  }
  const languages = [...new Set([...model.languages, ...findLanguages(texts)])];
  return refitWeights({ ...model, languages }, [...texts, ...(await anchors(embed))], ADAPTING);
}

/** A few dozen turns, perhaps all of one kind, would shift every score. These hold the rest in place. */
async function anchors(embed?: Embed): Promise<TrainingText[]> {
  const sentences = SENTENCE_KINDS.flatMap(readLines);
  const texts = await prepare(
    sentences.map((text) => ({ text, label: 'neutral', weight: ANCHOR_WEIGHT })),
    embed,
  );
  return texts.map((text) => ({ ...text, target: null }));
}

/** Each class gets the same total weight, among general texts and among the rest. */
async function prepare(examples: LabelledText[], embed?: Embed): Promise<Prepared[]> {
  const embeddings = await embed?.(examples.map(({ text }) => text));
  const totals = [mapScores(() => 0), mapScores(() => 0)];
  const texts = examples.map(({ text, label, weight = 1, general = false }, index) => {
    const target = typeof label === 'string' ? certainly(label === 'other' ? 'neutral' : label) : label;
    const emotion = topEmotion(target);
    totals[Number(general)][emotion] += weight;
    return { words: wordsOf(text), target, emotion, weight, general, embedding: embeddings?.[index] };
  });
  for (const text of texts) {
    const total = totals[Number(text.general)];
    const classes = Object.values(total).filter((weight) => weight > 0);
    text.weight *= sum(classes) / (classes.length * total[text.emotion]);
  }
  return texts;
}

function certainly(own: Emotion): Scores {
  return mapScores((emotion) => Number(emotion === own));
}

function countKeywords(texts: Prepared[]): Map<string, Scores> {
  return new Map(Array.from(chooseKeywords(texts), ([term, emotion]) => [term, certainly(emotion)]));
}

function findLanguages(texts: TrainingText[]): string[] {
  const counts = new Map<string | null, number>();
  for (const language of texts.map(({ words }) => guessLanguage(words))) {
    counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  return [...counts].flatMap(([language, count]) =>
    language && count >= MIN_LANGUAGE_SHARE * texts.length ? [language] : [],
  );
}
