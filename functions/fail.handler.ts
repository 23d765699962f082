import { failStep } from '../lib/aws/steps/fail.js';
import { stepHandler } from './handler.js';

export const handler = stepHandler(failStep);
