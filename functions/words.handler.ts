import { wordsStep } from '../lib/aws/steps/words.js';
import { stepHandler } from './handler.js';
import { hearingEngine } from './hearing-engine.js';

export const handler = stepHandler(wordsStep, hearingEngine);
