// An Amazon Lex V2 dialog code hook that ends the bot's part of a call when callmood says to escalate.
// It needs CALLMOOD_LIVE_FUNCTION in its environment, and the right to invoke that function.
import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda';
import type { LexV2Event, LexV2Result } from 'aws-lambda';

interface Answer {
  escalate: boolean;
  reason: string | null;
  state: string;
}

/** The caller waits for this, so a slow answer is dropped. */
const TIMEOUT_MS = 3000;

const lambda = new LambdaClient({ maxAttempts: 1 });

/** Lex gives a code hook the words and never the audio. Key presses are no sign of mood, and may be a PIN. */
function turnOf({ inputMode, inputTranscript = '', sessionState }: LexV2Event) {
  if (inputMode === 'DTMF') return null;
  if (inputTranscript.trim() === '') return { event: 'no-input' };
  const isMisunderstood = sessionState.intent.name === 'FallbackIntent';
  return { text: inputTranscript, event: isMisunderstood ? 'no-match' : undefined };
}

/** Null when there is no answer, since the call must go on without one. */
async function score(request: object): Promise<Answer | null> {
  const invoke = new InvokeCommand({
    FunctionName: process.env.CALLMOOD_LIVE_FUNCTION,
    Payload: JSON.stringify(request),
  });
  try {
    const { Payload, FunctionError } = await lambda.send(invoke, {
      abortSignal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const answer = JSON.parse(Payload?.transformToString() ?? '');
    if (FunctionError) throw new Error(answer.errorMessage);
    return answer;
  } catch (error) {
    console.warn(`callmood did not score this turn. ${error}`);
    return null;
  }
}

export async function handler(event: LexV2Event): Promise<LexV2Result> {
  const { intent, sessionAttributes: attributes = {} } = event.sessionState;
  // A fulfilment hook sees the same words again.
  const turn = event.invocationSource === 'DialogCodeHook' ? turnOf(event) : null;
  const answer = turn && (await score({ ...turn, state: attributes.callmoodState, callId: event.sessionId }));
  const sessionAttributes = answer ? { ...attributes, callmoodState: answer.state } : attributes;

  if (!answer?.escalate) {
    return {
      sessionState: { ...event.sessionState, sessionAttributes, dialogAction: { type: 'Delegate' } },
    };
  }
  return {
    sessionState: {
      // A contact flow reads this, and puts the call through to a person.
      sessionAttributes: { ...sessionAttributes, callmoodEscalation: answer.reason ?? '' },
      intent: { ...intent, state: 'Failed' },
      dialogAction: { type: 'Close' },
    },
    messages: [
      { contentType: 'PlainText', content: "I'm sorry about this. I'll put you through to a colleague." },
    ],
  };
}
