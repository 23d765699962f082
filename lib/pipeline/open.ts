import { readCallDetails } from '../audio/call-details.js';
import { openRecording } from '../audio/open.js';
import type { CallDetails } from '../call/details.js';
import { InputError } from '../call/errors.js';
import type { ByteSource, Recording } from '../call/recording.js';
import type { Settings } from '../call/settings.js';
import type { Transcript } from '../call/transcript.js';
import { readTranscript } from '../transcript/read.js';

/** The files of one call. */
export interface CallInput {
  /** The call's name in its result. */
  source: string;
  /** One recording, the two legs of one, or none beside a transcript. */
  recordings: ByteSource[];
  transcript: ByteSource | null;
  /** The user asked for this transcript, so the call fails without it. One that was only found is noted. */
  transcriptRequired?: boolean;
  metadata: ByteSource | null;
  ffmpegPath?: string;
}

export interface OpenCall {
  source: string;
  recording: Recording | null;
  transcript: Transcript | null;
  details: CallDetails;
  notes: string[];
}

/** Recorders write a few kilobytes. */
const MAX_METADATA_BYTES = 1_000_000;

export async function readDetails(input: CallInput, settings: Settings): Promise<CallDetails> {
  const names = [...input.recordings, input.transcript].flatMap((file) => file?.name ?? []);
  return readCallDetails(names, (await input.metadata?.read(0, MAX_METADATA_BYTES)) ?? null, settings);
}

export async function openCall(input: CallInput, settings: Settings): Promise<OpenCall> {
  const { source, recordings, ffmpegPath } = input;
  const details = await readDetails(input, settings);
  const recording = recordings.length > 0 ? await openRecording(recordings, { ffmpegPath }) : null;
  try {
    const transcript = input.transcript && (await readTranscript(input.transcript));
    return { source, recording, transcript, details, notes: [] };
  } catch (error) {
    if (!(error instanceof InputError) || !recording || input.transcriptRequired) throw error;
    const note = `The transcript beside the recording was not used. ${error.message}`;
    return { source, recording, transcript: null, details, notes: [note] };
  }
}
