// Pitch against the laryngograph reference of the FDA sentences, as recorded and through the telephone band.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileSource } from '../../lib/audio/bytes.js';
import { readChannels } from '../../lib/audio/memory.js';
import { openRecording } from '../../lib/audio/open.js';
import { trackPitch } from '../../lib/signal/pitch.js';
import { telephoneBand } from '../../lib/training/voice/lines.js';
import { HIGHEST_PITCH_HZ } from '../../lib/voice/contours.js';

/** The reference has a value every 15 ms. */
const HOP_SAMPLES = 120;
const GROSS_ERROR = 0.2;

export interface PitchCounts {
  frames: number;
  /** Frames that only one of the two calls voiced. */
  voicingErrors: number;
  bothVoiced: number;
  /** Of those, the frames more than 20% off. */
  grossErrors: number;
}

function count(counts: PitchCounts, reference: number[], samples: Float32Array): void {
  const pitch = trackPitch(samples, HOP_SAMPLES, HIGHEST_PITCH_HZ);
  reference.forEach((wanted, frame) => {
    const found = pitch[frame] ?? 0;
    counts.frames++;
    if (wanted > 0 !== found > 0) counts.voicingErrors++;
    if (wanted === 0 || found === 0) return;
    counts.bothVoiced++;
    if (Math.abs(found - wanted) > GROSS_ERROR * wanted) counts.grossErrors++;
  });
}

export async function measurePitch(
  dataDirectory: string,
): Promise<Record<'clean' | 'telephone', PitchCounts>> {
  const folder = join(dataDirectory, 'pitch');
  const clean = { frames: 0, voicingErrors: 0, bothVoiced: 0, grossErrors: 0 };
  const telephone = { ...clean };
  for (const name of (await readdir(folder)).filter((one) => one.endsWith('.wav'))) {
    const path = join(folder, name);
    const [samples] = await readChannels(await openRecording([await fileSource(path)]));
    const reference = (await readFile(path.replace(/wav$/, 'f0ref'), 'utf8')).trim().split(/\s+/).map(Number);
    count(clean, reference, samples);
    count(telephone, reference, telephoneBand(samples));
  }
  return { clean, telephone };
}
