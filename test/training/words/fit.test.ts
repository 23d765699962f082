import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { topEmotion } from '../../../lib/call/emotion.js';
import { ModelError } from '../../../lib/call/errors.js';
import { packagePath } from '../../../lib/call/package-path.js';
import { adaptWordsModel, fitWordsModel } from '../../../lib/training/words/fit.js';
import { readLexicon } from '../../../lib/training/words/lexicon.js';
import { loadWordsModel, saveWordsModel } from '../../../lib/words/model.js';
import { scoreWords } from '../../../lib/words/score.js';
import { NUMBER, wordsOf } from '../../../lib/words/tokens.js';

const labelled = (texts) =>
  Object.entries(texts).flatMap(([label, all]) => all.map((text) => ({ text, label })));
const EXAMPLES = labelled({
  anger: ['the line is kaput', 'the box is kaput', 'the kaput phone'],
  happy: ['the line is bonza', 'the box is bonza', 'the bonza phone'],
  neutral: ['the line is blue', 'the box is blue', 'the blue phone'],
});
const shipped = loadWordsModel(packagePath('models', 'light'));
const labelOf = (model, text, options) => topEmotion(scoreWords(model, text, options).scores);

describe('the two-stream recipe', () => {
  it('shares the count of keywords among the emotions', async () => {
    const model = await fitWordsModel(EXAMPLES, { recipe: 'two-stream' });
    const evidence = scoreWords(model, 'kaput and kaput and bonza');
    expect(evidence.scores).toEqual({ anger: 2 / 3, happy: 1 / 3, neutral: 0 });
    expect(evidence.phrases[0]).toEqual({ phrase: 'kaput', emotion: 'anger', weight: 1 });
    expect(model.features).toContain('is kaput');
  });

  it('has no evidence in words that every emotion uses, or none', async () => {
    const model = await fitWordsModel(EXAMPLES, { recipe: 'two-stream' });
    expect(scoreWords(model, 'the line is elsewhere')).toBeNull();
  });
});

describe('the default recipe', () => {
  it('learns from a handful of texts, on top of the lexicon', async () => {
    const model = await fitWordsModel(EXAMPLES);
    const texts = ['my kaput tablet', 'my bonza tablet', 'my blue tablet', 'this is outrageous'];
    expect(texts.map((text) => labelOf(model, text))).toEqual(['anger', 'happy', 'neutral', 'anger']);
  });

  it('is the same after saving and loading', async () => {
    const directory = mkdtempSync(join(tmpdir(), 'words-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    saveWordsModel(directory, await fitWordsModel(EXAMPLES));
    expect(loadWordsModel(directory)).toEqual(await fitWordsModel(EXAMPLES));
  });

  it('knows the language of its texts', async () => {
    const model = await fitWordsModel(
      labelled({
        anger: ['estoy harto', 'estoy muy harto'],
        happy: ['muchas gracias'],
        neutral: ['quiero pagar'],
      }),
    );
    expect(labelOf(model, 'ya estoy harto', { language: 'es-MX' })).toBe('anger');
    expect(scoreWords(model, 'what is this')).toBeNull();
  });

  it('learns from an embedding, and then insists on one', async () => {
    const vectors = { kaput: [1, 0, 0], bonza: [0, 1, 0], blue: [0, 0, 1] };
    const embed = async (texts) =>
      texts.map((text) => Float32Array.from(vectors[/kaput|bonza|blue/.exec(text)[0]]));
    const model = await fitWordsModel(EXAMPLES, { embed });
    expect(labelOf(model, 'well then', { embedding: Float32Array.from(vectors.kaput) })).toBe('anger');
    expect(labelOf(model, 'well then', { embedding: Float32Array.from(vectors.bonza) })).toBe('happy');
    expect(() => scoreWords(model, 'hello')).toThrow(ModelError);
    await expect(adaptWordsModel(model, EXAMPLES)).rejects.toThrow(ModelError);
  });
});

describe('adapting the shipped model', () => {
  it("learns the user's words and keeps its own", async () => {
    const model = await adaptWordsModel(shipped, EXAMPLES);
    expect(labelOf(shipped, 'my tablet is kaput')).toBe('neutral');
    const texts = ['my tablet is kaput', 'my tablet is bonza', 'i lost my card', 'get me your manager'];
    expect(texts.map((text) => labelOf(model, text))).toEqual(['anger', 'happy', 'neutral', 'anger']);
  });

  it('is not tipped over by turns that are all angry', async () => {
    const things = 'line box phone router modem cable screen remote charger speaker'.split(' ');
    const anger = things.flatMap((thing) => [
      `my ${thing} is kaput`,
      `i have a kaput ${thing}`,
      `kaput ${thing}`,
    ]);
    const model = await adaptWordsModel(shipped, labelled({ anger }));
    for (const text of ['yes', 'my name is sam', 'i have a question about my bill']) {
      expect(labelOf(model, text)).toBe('neutral');
    }
  });
});

describe('the lexicon', () => {
  it('is the one that the shipped model was fitted with', () => {
    expect(shipped.cues).toEqual(readLexicon().cues);
  });

  it('has only words that the tokeniser can produce', () => {
    const patterns = readLexicon().cues.flatMap(([, all]) => all);
    const words = new Set(patterns.flatMap((pattern) => pattern.split(/\??(?: |$)|\|/)));
    for (const mark of ['', '...', NUMBER]) words.delete(mark);
    expect([...words].filter((word) => wordsOf(word).join(' ') !== word)).toEqual([]);
    expect(patterns.filter((pattern) => /^(\S+\?|\.\.\.)( |$)/.test(pattern))).toEqual([]);
  });
});
