import { decideStep } from '../lib/aws/steps/decide.js';
import { stepHandler } from './handler.js';

export const handler = stepHandler(decideStep);
