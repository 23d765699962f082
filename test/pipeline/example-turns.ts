import { fileSource } from '../../lib/audio/bytes.js';
import { readChannels } from '../../lib/audio/memory.js';
import { openRecording } from '../../lib/audio/open.js';
import { encodeWav } from '../../lib/audio/wav-write.js';
import { analyzeRecording } from '../../lib/index.js';
import { EXAMPLE_WAV } from '../cli/run.js';

export const exampleChannels = await readChannels(await openRecording([await fileSource(EXAMPLE_WAV)]));

/** The example's customer turns as live requests. */
export const exampleTurns = (await analyzeRecording(EXAMPLE_WAV)).turns
  .filter(({ role }) => role === 'customer')
  .map(({ start, end, text }) => ({
    audio: Buffer.from(encodeWav([exampleChannels[0].slice(8000 * start, 8000 * end)])).toString('base64'),
    text,
  }));

/** The answers to `requests`, each sent with the state before it. */
export async function converse(answerOf, requests) {
  const answers = [];
  for (const request of requests) answers.push(await answerOf({ ...request, state: answers.at(-1)?.state }));
  return answers;
}
