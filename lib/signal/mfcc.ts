import { analyseFrames, rowOf } from './frames.js';
import { CEPSTRA, CEPSTRUM_ROW, LEVEL_ROW } from './layout.js';

/**
 * Mel cepstra of 8 kHz audio between 250 and 3,500 Hz, one array a frame, with frame `i` centred on sample
 * `i * hopSamples`. Element 0 is the level in dB. Elements 1 to 12 do not depend on the gain.
 */
export function mfcc(samples: Float32Array, hopSamples: number): Float32Array[] {
  const frames = analyseFrames(samples, { hopSamples, highestPitchHz: 0, silenceDb: Infinity });
  const rows = [rowOf(frames, LEVEL_ROW)];
  for (let order = 0; order < CEPSTRA; order++) rows.push(rowOf(frames, CEPSTRUM_ROW + order));
  const values = new Float32Array(frames.count * rows.length);
  rows.forEach((row, order) => {
    for (let frame = 0; frame < row.length; frame++) values[frame * rows.length + order] = row[frame];
  });
  return Array.from({ length: frames.count }, (_, frame) =>
    values.subarray(frame * rows.length, (frame + 1) * rows.length),
  );
}
