import { SAMPLE_RATE_HZ } from '../call/recording.js';
import { HOP_SAMPLES, traceContours } from './contours.js';
import { describeProsody } from './prosody.js';
import { describeTimbre } from './timbre.js';
import { trackOf } from './track.js';

/** Longer turns are cut into equal pieces of about a sentence, which is what the corpora teach. */
const LONGEST_PIECE_SAMPLES = 5 * SAMPLE_RATE_HZ;

/** What the default model sees of up to five seconds of a turn. */
export interface Piece {
  seconds: number;
  pitchSemitones: number;
  /** The only value that depends on the recorder's gain. It is used only against the caller's other turns. */
  peakDb: number;
  statistics: Float32Array;
  track: Int8Array;
}

/** Pieces in which next to nothing is voiced are left out. */
export function describePieces(samples: Float32Array): Piece[] {
  const length = Math.ceil(samples.length / Math.ceil(samples.length / LONGEST_PIECE_SAMPLES));
  const pieces: Piece[] = [];
  for (let start = 0; start < samples.length; start += length) {
    const contours = traceContours(samples.subarray(start, start + length));
    if (!contours) continue;
    const [timbre, prosody] = [describeTimbre(contours), describeProsody(contours)];
    const statistics = new Float32Array(timbre.length + prosody.length);
    statistics.set(timbre);
    statistics.set(prosody, timbre.length);
    pieces.push({
      seconds: ((contours.end - contours.start) * HOP_SAMPLES) / SAMPLE_RATE_HZ,
      pitchSemitones: contours.medianSemitones,
      peakDb: contours.peakDb,
      statistics,
      track: trackOf(contours),
    });
  }
  return pieces;
}
