import type { Hearing } from '../../lib/pipeline/engine.js';
import { fitWordsModel } from '../../lib/training/words/fit.js';
import { measureShippedVoice } from '../model/voice.js';
import { shippedWordsExamples } from '../model/words.js';

const EMBEDDED_COPIES = 2;

export function measureNeuralVoice(dataDirectory: string, { embedClips }: Hearing) {
  return measureShippedVoice(dataDirectory, { embed: embedClips, embeddedCopies: EMBEDDED_COPIES });
}

export function fitNeuralWords(dataDirectory: string, { embedTexts }: Hearing) {
  return fitWordsModel(shippedWordsExamples(dataDirectory), { embed: embedTexts });
}
