import { EMOTIONS, type Emotion } from '../call/emotion.js';

/** `other` is a feeling that callmood does not report, such as sadness. It teaches what anger is not. */
export type Label = Emotion | 'other' | 'garbage';

const SPELLINGS: Record<Label, string> = {
  anger:
    'anger angry ang annoyed annoyance frustrated frustration furious irritated irritation rage mad upset ' +
    'hotanger coldanger slightanger negative',
  happy: 'happy happiness hap joy joyful delighted delight pleased glad excited positive',
  neutral: 'neutral neu calm normal notangry nonangry',
  other:
    'other sad sadness fear fearful afraid scared anxious anxiety disgust disgusted surprise surprised bored ' +
    'boredom confused confusion disappointed disappointment empathy trust anticipation contempt',
  garbage: 'garbage noise music nonspeech',
};

const LABEL_BY_SPELLING = new Map(
  Object.entries(SPELLINGS).flatMap(([label, words]) =>
    words.split(' ').map((word) => [word, label as Label]),
  ),
);

export function isEmotion(label: Label): label is Emotion {
  return (EMOTIONS as readonly Label[]).includes(label);
}

/**
 * Reads a label, or several joined by `|`. `anger|fear` is anger, but `anger|neutral` is `contradictory`.
 * An unknown word gives null: taking a misspelt "anger" for another class would teach the opposite.
 */
export function parseLabel(cell: string): Label | 'contradictory' | null {
  const labels = new Set<Label>();
  for (const part of cell.normalize('NFKC').toLowerCase().split('|')) {
    const label = LABEL_BY_SPELLING.get(part.replace(/[\s_.-]/g, ''));
    if (!label) return null;
    labels.add(label);
  }
  if (labels.size > 1) labels.delete('other');
  return labels.size > 1 ? 'contradictory' : [...labels][0];
}
