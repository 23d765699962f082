export type { Emotion, Scores, TurnEmotion } from './call/emotion.js';
export { CallmoodError, InputError, ModelError } from './call/errors.js';
export type { Alert, CallResult, CallSummary, Turn } from './call/result.js';
export type { Settings } from './call/settings.js';
