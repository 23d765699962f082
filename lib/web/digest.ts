import { createHash } from 'node:crypto';
import type { Emotion, TurnEmotion } from '../call/emotion.js';
import type { Alert, CallResult, Status, Turn } from '../call/result.js';
import { findAlert } from '../decision/alert.js';
import { promptKey, promptsOfCall } from '../decision/prompts.js';
import { correctedLabels, type Review } from './review.js';
import { searchable } from './search.js';

const STRIP_CELLS = 32;

/** From the weakest claim on a cell of the strip to the strongest. */
const STRIP_ORDER: TurnEmotion[] = ['neutral', 'happy', 'anger'];

/** What the queue shows of a call. */
export interface Listing {
  id: string;
  source: string;
  status: Status;
  error?: string;
  /** When the call began if `timeIsOwn`, else when its file was saved. */
  timeMs: number;
  timeIsOwn: boolean;
  durationSeconds: number;
  attention: number;
  emotion: Emotion | null;
  momentAt: number | null;
  ending: Emotion | null;
  angryTurns: number;
  /** One letter a cell from start to end: the emotion's first, or a space where the customer is silent. */
  strip: string;
  reviewed: boolean;
  corrections: number;
}

/** All that the queue, the trends and the tuning need of one call, at a fraction of its result's size. */
export interface Digest {
  listing: Listing;
  /** The alert that the call raises at any sensitivity that is high enough. */
  concern: Alert | null;
  /** For a corrected call: whether an angry turn remains. */
  verdict: 'angry' | 'calm' | null;
  words: string;
  angryPhrases: { phrase: string; at: number }[];
  /** A hash for each prompt that anger did not follow. Most are said once, and their text is never wanted. */
  calmPrompts: number[];
  angryPrompts: { hash: number; text: string; at: number }[];
}

function stripOf(turns: Turn[], emotions: (TurnEmotion | null)[], durationSeconds: number): string {
  const cellAt = (seconds: number) =>
    Math.min(STRIP_CELLS - 1, Math.floor((STRIP_CELLS * seconds) / durationSeconds) || 0);
  const cells = Array(STRIP_CELLS).fill(' ');
  for (const emotion of STRIP_ORDER) {
    for (const { start, end } of turns.filter((_, index) => emotions[index] === emotion)) {
      cells.fill(emotion[0], cellAt(start), cellAt(end) + 1);
    }
  }
  return cells.join('');
}

function angryPhrasesOf(angryTurns: Turn[]): Digest['angryPhrases'] {
  const firstAt = new Map<string, number>();
  for (const { explanation, start } of angryTurns) {
    for (const { phrase, emotion } of explanation?.phrases ?? []) {
      if (emotion === 'anger' && !firstAt.has(phrase)) firstAt.set(phrase, start);
    }
  }
  return [...firstAt].map(([phrase, at]) => ({ phrase, at }));
}

const hashOf = (prompt: string) => createHash('sha1').update(promptKey(prompt)).digest().readUIntBE(0, 6);

export function digestOf(id: string, result: CallResult, review: Review, savedMs: number): Digest {
  const { source, status, error, durationSeconds, attention, emotion, turns } = result;
  const labels = correctedLabels(turns, review);
  const emotions = turns.map((turn, index) => labels[index] ?? turn.emotion);
  const angryTurns = turns.filter((_, index) => emotions[index] === 'anger');
  const corrections = labels.filter(Boolean).length;
  const plays = promptsOfCall(turns);
  // One speaker after another, so that a phrase is found even when the other side spoke in the middle of it.
  const texts = turns.toSorted((a, b) => a.speaker.localeCompare(b.speaker)).map((turn) => turn.text);
  return {
    listing: {
      id,
      source,
      status,
      error,
      timeMs: result.startedAt ? Date.parse(result.startedAt) : savedMs,
      timeIsOwn: result.startedAt !== null,
      durationSeconds,
      attention,
      emotion,
      momentAt: result.emotionAt?.start ?? null,
      ending: result.summary?.ending ?? null,
      angryTurns: angryTurns.length,
      strip: stripOf(turns, emotions, durationSeconds),
      reviewed: review.reviewed,
      corrections,
    },
    concern: findAlert(turns, 1),
    verdict: corrections === 0 ? null : angryTurns.length > 0 ? 'angry' : 'calm',
    words: searchable([source, result.callId, ...texts].join(' ')),
    angryPhrases: angryPhrasesOf(angryTurns),
    calmPrompts: plays.filter((play) => !play.angerBegan).map(({ text }) => hashOf(text)),
    angryPrompts: plays
      .filter((play) => play.angerBegan)
      .map(({ text, at }) => ({ hash: hashOf(text), text, at })),
  };
}
