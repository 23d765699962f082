import { EMOTIONS } from '../call/emotion.js';
import type { VoiceEvidence } from '../call/evidence.js';
import { usualVoice } from './baseline.js';
import { judge } from './judge.js';
import { listen } from './listen.js';
import type { VoiceModel } from './model.js';
import { readAngerHistory } from './papers/anger-history.js';
import { readTwoStream } from './papers/two-stream.js';
import { describePieces } from './pieces.js';
import { LOUDNESS, MOST_VALUES, PITCH, type VoiceBaseline, type VoiceReading } from './reading.js';

export type { VoiceBaseline, VoiceReading };

/** With fewer turns, a caller has no usual voice to compare with. */
const FEWEST_USUAL_TURNS = 2;

/** Measures one turn. The neural engine's models also need its embedding of the turn. */
export function readVoice(model: VoiceModel, samples: Float32Array, embedding?: Float32Array): VoiceReading {
  if (model.recipe === 'two-stream') return readTwoStream(model, samples);
  if (model.recipe === 'anger-history') return readAngerHistory(model, samples);
  return listen(model.listener, describePieces(samples), embedding);
}

/** False for garbage, and for a reading that a live call carried over from another recipe. */
function canJudge({ recipe }: VoiceModel, { values }: VoiceReading): boolean {
  return values.length === (recipe === 'default' ? MOST_VALUES : EMOTIONS.length);
}

/** From the readings of all the caller's turns, or of those so far, the scored one included. */
export function baselineOf(model: VoiceModel, readings: readonly VoiceReading[]): VoiceBaseline {
  return usualVoice(model.recipe === 'default' ? readings.filter((one) => canJudge(model, one)) : []);
}

export function scoreVoice(model: VoiceModel, reading: VoiceReading, baseline: VoiceBaseline): VoiceEvidence {
  const { values, garbage } = reading;
  const unexplained = { garbage, pitchSemitones: null, loudnessDb: null };
  if (!canJudge(model, reading)) return { scores: null, ...unexplained };
  if (model.recipe !== 'default') {
    // The papers judge each turn alone, so their readings are already the scores.
    const [anger, happy, neutral] = values;
    return { scores: { anger, happy, neutral }, ...unexplained };
  }
  const scores = judge(model.judge, reading, baseline);
  if (baseline.turns < FEWEST_USUAL_TURNS) return { scores, ...unexplained };
  const fromUsual = (at: number) => values[at] - baseline.calm[at];
  return { scores, garbage, pitchSemitones: fromUsual(PITCH), loudnessDb: fromUsual(LOUDNESS) };
}
