import { transcribeStep } from '../lib/aws/steps/transcribe.js';
import { stepHandler } from './handler.js';

export const handler = stepHandler(transcribeStep);
