import { planStep } from '../lib/aws/steps/plan.js';
import { stepHandler } from './handler.js';

export const handler = stepHandler(planStep);
