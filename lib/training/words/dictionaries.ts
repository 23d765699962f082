import { EMOTIONS, type Emotion, mapScores, type Scores } from '../../call/emotion.js';
import { findTerms } from '../../words/features.js';

const DICTIONARY_SIZE = 300;

/**
 * The two-stream paper's dictionaries. Each emotion's texts are one document, and its dictionary is the words
 * and pairs of highest TF-IDF there.
 */
export function chooseKeywords(texts: { words: string[]; emotion: Emotion }[]): Map<string, Emotion> {
  const counts = new Map<string, Scores>();
  const lengths = mapScores(() => 0);
  for (const { words, emotion } of texts) {
    for (const { name } of findTerms(words)) {
      const count = counts.get(name) ?? mapScores(() => 0);
      counts.set(name, count);
      count[emotion]++;
      lengths[emotion]++;
    }
  }
  const ranked = [...counts].map(([term, count]) => {
    const frequencies = mapScores((emotion) => count[emotion] / Math.max(lengths[emotion], 1));
    const emotion = EMOTIONS.reduce((best, other) => (frequencies[other] > frequencies[best] ? other : best));
    // In a large corpus every common word occurs in all three documents, which would make every IDF zero.
    // So a document counts as containing a term only at over half of the term's highest frequency.
    const documents = EMOTIONS.filter((other) => frequencies[other] > frequencies[emotion] / 2).length;
    return { term, emotion, tfIdf: frequencies[emotion] * Math.log(EMOTIONS.length / documents) };
  });
  const keywords = ranked.filter(({ tfIdf }) => tfIdf > 0).sort((a, b) => b.tfIdf - a.tfIdf);
  return new Map(
    EMOTIONS.flatMap((emotion) =>
      keywords
        .filter((keyword) => keyword.emotion === emotion)
        .slice(0, DICTIONARY_SIZE)
        .map(({ term }): [string, Emotion] => [term, emotion]),
    ),
  );
}
