import { voiceStep } from '../lib/aws/steps/voice.js';
import { stepHandler } from './handler.js';

export const handler = stepHandler(voiceStep);
