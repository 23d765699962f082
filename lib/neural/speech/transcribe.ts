import { SAMPLE_RATE_HZ } from '../../call/recording.js';
import { alignWords, sharesByClip } from './align.js';
import { decodeWindow, type Token, type Whisper } from './decode.js';
import { packWindow } from './window.js';
import { spokenWords } from './words.js';

/** A window is taken to hold no speech when Whisper says so and is also unsure of its words. */
const NO_SPEECH_PROBABILITY = 0.5;
const UNSURE_LOG_PROBABILITY = -1;

/** A shorter clip with no words is nearly always a breath or an "uh". */
const WORTH_RETRY_SAMPLES = 1.5 * SAMPLE_RATE_HZ;

function isUnsure(tokens: Token[]): boolean {
  return (
    tokens.reduce((sum, token) => sum + token.logProbability, 0) < UNSURE_LOG_PROBABILITY * tokens.length
  );
}

async function transcribeOnce(whisper: Whisper, clips: Float32Array[], language?: string) {
  const { samples, endSteps } = packWindow(clips);
  const { tokens, finished, noSpeechProbability } = await decodeWindow(whisper, samples, language);
  const textOf = (some: Token[]) =>
    some.length > 0 ? whisper.tokenizer.decode(some.map(({ id }) => id)) : '';
  const isSilent = noSpeechProbability > NO_SPEECH_PROBABILITY && isUnsure(tokens);
  const words = isSilent ? [] : spokenWords(tokens, textOf);
  // By a word's last token, the decoder is already looking at the next word.
  const owners = alignWords(words.map(([first]) => sharesByClip(first.attention, endSteps)));
  const texts = clips.map((_, clip) =>
    textOf(words.filter((_, word) => owners[word] === clip).flat()).trim(),
  );
  return { texts: texts.map((text) => (/[\p{L}\p{N}]/u.test(text) ? text : '')), finished };
}

/** The words of each clip, or an empty text. The clips must fit one window. */
export async function transcribeClips(
  whisper: Whisper,
  clips: Float32Array[],
  language?: string,
): Promise<string[]> {
  const { texts, finished } = await transcribeOnce(whisper, clips, language);
  // Whisper skips a sentence that it has just written, and a loop costs it the rest of the window.
  const lastHeard = texts.findLastIndex(Boolean);
  const missed = [...clips.keys()].filter(
    (clip) => !texts[clip] && (clips[clip].length >= WORTH_RETRY_SAMPLES || (!finished && clip > lastHeard)),
  );
  if (lastHeard < 0 || missed.length === 0) return texts;
  const again = await transcribeClips(
    whisper,
    missed.map((clip) => clips[clip]),
    language,
  );
  for (const [position, clip] of missed.entries()) texts[clip] = again[position];
  return texts;
}
