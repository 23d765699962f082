import { expect, it, onTestFinished } from 'vitest';
import { encodeWav } from '../../lib/audio/wav-write.js';
import { SAMPLE_RATE_HZ } from '../../lib/call/recording.js';
import { scoreLiveTurn } from '../../lib/index.js';
import { CHANNELS } from '../emulator/calls.js';
import { startServe } from '../web/serve-process.js';
import { stackForTests } from './local-stack-hooks.js';

const stack = await stackForTests({ live: true });
process.env.CALLMOOD_LIVE_FUNCTION = stack.deployed.outputs.find(({ key }) =>
  key.includes('LiveFunction'),
).value;
const { handler: codeHook } = await import('../../examples/lex/code-hook.js');

const CALM = 'I would like to check my balance';
const FURIOUS = [
  'this is ridiculous I have called three times',
  'I am sick of this useless machine get me a manager now',
  'I am furious this is the worst service ever you people are a disgrace',
  'this is outrageous I am so angry stop wasting my damn time',
];

const liveAlerts = (callId) => stack.alerts().filter((alert) => alert.callId === callId);

it('answers a call turn by turn exactly as the library and POST /api/turns do', async () => {
  const clip = (from, to) =>
    Buffer.from(encodeWav([CHANNELS[0].subarray(from * SAMPLE_RATE_HZ, to * SAMPLE_RATE_HZ)])).toString(
      'base64',
    );
  const server = await startServe([]);
  onTestFinished(server.kill);
  let state = null;
  for (const turn of [
    { audio: clip(4, 8), text: CALM },
    { event: 'no-match' },
    { audio: clip(24, 28), text: FURIOUS[0] },
    { text: FURIOUS[1] },
  ]) {
    const request = { ...turn, state };
    const { answer } = await stack.invoke('live', request);
    const posted = await fetch(`${server.url}/api/turns`, { method: 'POST', body: JSON.stringify(request) });
    expect([await scoreLiveTurn(request), await posted.json()]).toEqual([answer, answer]);
    state = answer.state;
  }
  expect(stack.alerts()).toEqual([]);
});

it.each([
  [{ audio: 'bm90IGEgd2F2' }, /./],
  [{ text: CALM, state: 'damaged' }, /state/],
  [{ text: CALM, callId: 7 }, /callId/],
  ['a string', /JSON object/],
])('refuses %j with a sentence', async (event, message) => {
  expect((await stack.invoke('live', event)).error).toMatchObject({
    errorType: 'InputError',
    errorMessage: expect.stringMatching(message),
  });
});

it('still answers when the escalation cannot be published', async () => {
  stack.inject('live', 'sns:Publish', 'refuse', Infinity);
  let answer = {};
  for (const text of FURIOUS) {
    if (!answer.escalate)
      ({ answer } = await stack.invoke('live', { text, state: answer.state, callId: 'unheard' }));
  }
  expect(answer).toMatchObject({ escalate: true, published: false });
});

/** With every field of the event that the Lex V2 developer guide documents. */
function lexEvent(
  sessionId,
  inputTranscript,
  sessionAttributes,
  { intentName = 'CheckBalance', ...rest } = {},
) {
  const intent = {
    name: intentName,
    slots: { Account: null },
    state: 'InProgress',
    confirmationState: 'None',
  };
  return {
    messageVersion: '1.0',
    invocationSource: 'DialogCodeHook',
    inputMode: 'Speech',
    responseContentType: 'audio/pcm',
    sessionId,
    inputTranscript,
    invocationLabel: 'initial',
    bot: { id: 'BOT', name: 'Bank', localeId: 'en_US', version: '1', aliasId: 'ALIAS', aliasName: 'live' },
    interpretations: [{ interpretationSource: 'Lex', intent, nluConfidence: 0.9 }],
    proposedNextState: {
      dialogAction: { type: 'ElicitSlot', slotToElicit: 'Account' },
      intent,
      prompt: { attempt: 'Initial' },
    },
    requestAttributes: {},
    sessionState: { activeContexts: [], sessionAttributes, intent, originatingRequestId: 'request' },
    transcriptions: [{ transcription: inputTranscript, transcriptionConfidence: 0.9 }],
    ...rest,
  };
}

it('lets a Lex bot go on while the caller is calm, and hands over once they are furious', async () => {
  const calm = await codeHook(lexEvent('lex-1', CALM, { own: 'kept' }));
  expect(calm.sessionState).toMatchObject({
    dialogAction: { type: 'Delegate' },
    intent: { name: 'CheckBalance', state: 'InProgress' },
  });
  expect(liveAlerts('lex-1')).toEqual([]);

  let { sessionState } = calm;
  for (const words of FURIOUS) {
    if (sessionState.dialogAction.type === 'Delegate')
      ({ sessionState } = await codeHook(lexEvent('lex-1', words, sessionState.sessionAttributes)));
  }
  expect(sessionState).toMatchObject({
    dialogAction: { type: 'Close' },
    intent: { state: 'Failed' },
    sessionAttributes: { own: 'kept', callmoodEscalation: expect.stringMatching(/\w/) },
  });
  expect(liveAlerts('lex-1')).toMatchObject([
    { type: 'live', reason: sessionState.sessionAttributes.callmoodEscalation },
  ]);
  expect(JSON.stringify([sessionState, stack.alerts(), stack.seen.logs])).not.toMatch(/ridiculous|useless/);
});

it.each([
  ['silence', '', {}, [{ event: 'no-input' }]],
  ['the fallback intent', 'umm', { intentName: 'FallbackIntent' }, [{ text: 'umm', event: 'no-match' }]],
  ['key presses', '1234', { inputMode: 'DTMF' }, []],
  ['fulfilment', CALM, { invocationSource: 'FulfillmentCodeHook' }, []],
])('reads %s from a Lex event', async (_, words, more, turns) => {
  const before = stack.seen.invocations.length;
  await codeHook(lexEvent('lex-2', words, undefined, more));
  expect(stack.seen.invocations.slice(before).map(({ event }) => event)).toEqual(
    turns.map((turn) => ({ ...turn, callId: 'lex-2' })),
  );
});

it('lets a Lex bot go on when callmood gives no answer', async () => {
  stack.inject('live', 'lambda:Invoke', 'refuse');
  const { sessionState } = await codeHook(lexEvent('lex-3', FURIOUS[1], { own: 'kept' }));
  expect(sessionState).toMatchObject({
    dialogAction: { type: 'Delegate' },
    sessionAttributes: { own: 'kept' },
  });
});
