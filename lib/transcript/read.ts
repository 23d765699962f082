import { basename } from 'node:path';
import { InputError } from '../call/errors.js';
import type { ByteSource } from '../call/recording.js';
import type { Transcript } from '../call/transcript.js';
import { readCaptions } from './captions.js';
import { type Draft, finishDraft } from './draft.js';
import { decodeText } from './text.js';

/** Four hours in the wordiest format, Amazon Transcribe by channel and indented, come to about 35 MB. */
export const MAX_TRANSCRIPT_BYTES = 64_000_000;

/** Reads any supported transcript. The format is told from the content, never from the name. */
export async function readTranscript(source: ByteSource): Promise<Transcript> {
  const subject = `The transcript ${basename(source.name)}`;
  if (source.size > MAX_TRANSCRIPT_BYTES) {
    throw new InputError(
      `${subject} is ${Math.ceil(source.size / 1e6)} MB, and the limit is ${MAX_TRANSCRIPT_BYTES / 1e6} MB. ` +
        'Give each call a transcript of its own.',
    );
  }
  return finishDraft(await readDraft(await source.read(0, source.size), subject), subject);
}

async function readDraft(bytes: Uint8Array, subject: string): Promise<Draft> {
  const text = decodeText(bytes, subject);
  const opening = text.trimStart().slice(0, 2000);
  if (opening === '') {
    // SRT has no header, so that is how it says that nobody spoke. In any other format the export has failed.
    if (/\.srt$/i.test(subject)) return { utterances: [] };
    throw new InputError(`${subject} is empty. Export it again.`);
  }
  if (/^(\{|\[\s*[{\]])/.test(opening)) return (await import('./json.js')).readJson(text, subject);
  if (/^WEBVTT/i.test(opening) || /^[ \t]*\d+:[\d:.,]+[ \t]*-->/m.test(opening))
    return readCaptions(text, subject);
  if (/^[^{]*(start|begin)/i.test(opening) || /\.[ct]sv$/i.test(subject)) {
    return (await import('./csv.js')).readCsv(bytes, subject);
  }
  throw new InputError(
    `${subject} is not WebVTT, SRT, a recogniser's JSON, or CSV with the columns start, end, speaker and text.`,
  );
}
