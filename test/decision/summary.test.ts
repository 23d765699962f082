import { expect, test } from 'vitest';
import { labelCall, summariseCall } from '../../lib/decision/summary.js';
import { agentTurn, callOf, customerTurn, garbageTurn, scoresOf } from './factories.js';

test('a summary counts time, interruptions and the trend', () => {
  const turns = [
    agentTurn(0),
    customerTurn(2, 0.1),
    agentTurn(3, null, { end: 3.5 }),
    garbageTurn(12),
    customerTurn(30, 0.9),
    agentTurn(33.8),
  ];
  expect(summariseCall(turns, 40)).toEqual({
    peak: { at: 30, anger: 0.9 },
    angryShare: 0.5,
    quarters: [0.1, null, null, 0.9],
    ending: 'anger',
    talkSeconds: { customer: 8, agent: 8 },
    silenceSeconds: 26.2,
    interruptions: { customer: 1, agent: 0 },
  });
});

test('a call in which the customer says nothing has no peak', () => {
  expect(summariseCall([agentTurn(0)], 4)).toMatchObject({ peak: null, angryShare: 0, ending: 'neutral' });
});

test('the call is labelled by its telling turns', () => {
  const calm = Array(20).fill(0);
  expect(labelCall(callOf(0, 0.7, 0), 0.4)).toEqual({ emotion: 'anger', emotionAt: { start: 10, end: 14 } });
  expect(labelCall(callOf(0.7, ...calm), 0.3)).toEqual({ emotion: 'neutral', emotionAt: null });
  expect(labelCall(callOf(0.99, ...calm), 0.7).emotion).toBe('anger');
  const delighted = customerTurn(300, 0, { scores: scoresOf(0, 0.95) });
  expect(labelCall([...callOf(...calm), delighted], 0).emotionAt.start).toBe(300);
});
