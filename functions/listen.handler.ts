import { listenStep } from '../lib/aws/steps/listen.js';
import { stepHandler } from './handler.js';
import { hearingEngine } from './hearing-engine.js';

export const handler = stepHandler(listenStep, hearingEngine);
