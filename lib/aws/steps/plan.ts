import { memorySource } from '../../audio/bytes.js';
import { parseFileName } from '../../audio/file-names.js';
import { InputError } from '../../call/errors.js';
import type { Turn } from '../../call/result.js';
import type { Transcript } from '../../call/transcript.js';
import { type OpenCall, openCall } from '../../pipeline/open.js';
import { planCall } from '../../pipeline/plan.js';
import { readTranscript } from '../../transcript/read.js';
import { withCallInput } from '../call-input.js';
import { readRecord } from '../calls-table.js';
import type { Resources } from '../deployment.js';
import { type CallRecord, isPending } from '../record.js';
import { goTo, type RunState, reasonOf, Superseded } from '../run.js';
import { readResult } from '../turns-table.js';
import { readWorkBytes, writeWork } from '../work.js';
import { type Step, settingsFor } from './context.js';

/** A leg that is analysed alone may be the agent's, so its partner is given time to arrive. */
const LEG_WAIT_MS = 10 * 60_000;

function secondsToWaitForLeg({ files: { recordings } }: CallRecord): number {
  if (recordings.length !== 1 || !parseFileName(recordings[0].key).leg) return 0;
  return Math.ceil((Date.parse(recordings[0].modifiedAt) + LEG_WAIT_MS - Date.now()) / 1000);
}

function transcriptOfTurns(turns: Turn[]): Transcript {
  const isOneChannel = new Set(turns.map(({ channel }) => channel)).size === 1;
  const utterances = turns.flatMap(({ start, end, text, speaker, channel }) =>
    text
      ? [{ startSeconds: start, endSeconds: end, text, speaker, channel: isOneChannel ? null : channel }]
      : [],
  );
  return { utterances, roles: new Map(), language: null };
}

/** What Amazon Transcribe has made of the recordings, in this run or an earlier one. Null if it was not asked. */
async function transcribed(resources: Resources, record: CallRecord, { transcription, fault }: RunState) {
  if (fault) throw new InputError(reasonOf(fault));
  if (transcription) {
    const bytes = await readWorkBytes(resources, record, 'transcribe.json');
    if (!bytes) throw new InputError('Amazon Transcribe wrote no transcript.');
    return readTranscript(memorySource('transcribe.json', bytes));
  }
  const earlier = record.isTranscribed ? await readResult(resources.table, record) : null;
  return earlier && transcriptOfTurns(earlier.turns);
}

/** The call with Transcribe's words, or with a note on why it has none. Null while Transcribe could still help. */
async function withTranscription(
  call: OpenCall,
  words: Promise<Transcript | null>,
): Promise<OpenCall | null> {
  try {
    const transcript = await words;
    return transcript && { ...call, transcript };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const note = `Transcription failed, so only the voice was judged. ${error.message}`;
    return { ...call, notes: [...call.notes, note] };
  }
}

/** Fixes the turns. For a bare recording it runs twice: first to learn whether there is speech to pay for. */
export const planStep: Step = async (state, context) => {
  const { resources } = context;
  const record = await readRecord(resources.table, state.id);
  if (!isPending(record, state)) throw new Superseded('The call was deleted, or is being analysed anew.');

  const waitSeconds = state.awaitsLeg ? secondsToWaitForLeg(record) : 0;
  if (waitSeconds > 0) return goTo(state, 'plan', { waitSeconds });

  const { files, customer } = record;
  const settings = settingsFor(context, customer);
  return withCallInput(resources, files, async (input) => {
    const call = await openCall(input, settings);
    const isBare = !!resources.transcribe && !!call.recording && !call.transcript?.utterances.length;
    const heard = isBare ? await withTranscription(call, transcribed(resources, record, state)) : null;
    const plan = await planCall(heard ?? call, settings);
    await writeWork(resources, state, 'plan.json', {
      plan,
      files,
      customer,
      isTranscribed: isBare && plan.hasTranscript,
    });

    if (isBare && !heard && plan.segmentation.segments.length > 0) {
      return goTo(state, 'transcribe', { transcription: { stage: 'unprepared', polls: 0 } });
    }
    return goTo(state, resources.engine === 'neural' && call.recording ? 'listen' : 'score');
  });
};
