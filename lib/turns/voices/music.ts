import { toFrames } from '../levels.js';
import { quantile } from '../runs.js';
import type { VoicedFrames } from './frames.js';

const FALL_FRAMES = toFrames(0.1);
/** A flat voice in an echoing room can pass for music, but not for longer than this. */
const LONG_FRAMES = toFrames(3.5);

/**
 * Whether a turn is hold music or a tone, which would otherwise count as one speaker and leave both people to be
 * the other. Speech glides in pitch, and its level falls steeply at the ends of syllables. Notes do neither.
 */
export function isMusic({ places, semitones }: VoicedFrames, levels: Float32Array): boolean {
  const falls = levels.subarray(FALL_FRAMES).map((level, at) => levels[at] - level);
  const steepFallDb = quantile(falls, 0.9);
  const isLong = levels.length > LONG_FRAMES;
  if (steepFallDb > 10 && !isLong) return false;
  const glides = places.flatMap((place, at) =>
    places[at + 2] === place + 2 ? Math.abs(semitones[at + 2] - semitones[at]) : [],
  );
  // Drums fall as steeply as speech does, so then only a pitch that is very still will do.
  const mostGlideSemitones = steepFallDb < 7 ? 0.5 : steepFallDb < 16 ? 0.33 : 0.18;
  return quantile(glides, 0.5) < mostGlideSemitones;
}
