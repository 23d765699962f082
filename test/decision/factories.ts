import { topEmotion } from '../../lib/call/emotion.js';
import { UNSCORED } from '../../lib/decision/turns.js';

export const scoresOf = (anger, happy = 0) => ({ anger, happy, neutral: 1 - anger - happy });

export function customerTurn(start, anger, changes = {}) {
  const scores = changes.scores ?? scoresOf(anger);
  const turn = { start, end: start + 4, role: 'customer', speaker: 'left', channel: 0, text: null };
  return { ...turn, ...UNSCORED, emotion: topEmotion(scores), scores, voice: scores, ...changes };
}

export function agentTurn(start, text = null, changes = {}) {
  const turn = { start, end: start + 4, role: 'agent', speaker: 'right', channel: 1, text };
  return { ...turn, ...UNSCORED, emotion: null, ...changes };
}

export const garbageTurn = (start) => customerTurn(start, 0, { ...UNSCORED, emotion: 'garbage' });

/** Customer turns ten seconds apart, with these probabilities of anger. */
export const callOf = (...angers) => angers.map((anger, index) => customerTurn(10 * index, anger));
