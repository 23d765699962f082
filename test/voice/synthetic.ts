import { seededRandom } from '../../lib/learn/random.js';
import { applyFilters, bell } from '../../lib/signal/filter.js';

export function sound(seconds, valueAt) {
  return Float32Array.from({ length: Math.round(seconds * 8000) }, (_, i) => valueAt(i / 8000));
}

export const sine = (hz, at) => Math.sin(2 * Math.PI * hz * at);

/** Equal-phase harmonics below 3.8 kHz, the nth at `amplitudeOf(n)`. */
export function harmonics(hz, seconds, amplitudeOf = (n) => 1 / n) {
  return sound(seconds, (at) => {
    let sum = 0;
    for (let n = 1; n * hz < 3800; n++) sum += 0.1 * amplitudeOf(n) * sine(n * hz, at);
    return sum;
  });
}

const MANNERS = {
  anger: { pitch: 1.4, swing: 0.1, dullness: 0.2, gain: 3 },
  happy: { pitch: 1.7, swing: 0.3, dullness: 0.85, gain: 2 },
  neutral: { pitch: 1, swing: 0.06, dullness: 0.9, gain: 1 },
};

/** Eight syllables of pulses through changing formants, in a manner that differs plainly by label. */
export function babble(label, speakerHz, seed) {
  const random = seededRandom(seed);
  const { pitch, swing, dullness, gain } = MANNERS[label];
  const samples = new Float32Array(8 * 1600);
  for (let syllable = 0; syllable < 8; syllable++) {
    const hz = speakerHz * pitch * (1 + swing * (random() - 0.5));
    const glide = (0.6 + swing) * (random() - 0.5);
    let [phase, value] = [0, 0];
    const source = sound(0.2, (at) => {
      phase += (hz * (1 + glide * at)) / 8000;
      value = dullness * value + Math.cos(Math.PI * phase) ** 200 + 0.02 * (random() - 0.5);
      return 0.003 * gain * value * Math.sin(5 * Math.PI * at);
    });
    const formants = [bell(350 + 400 * random(), 4, 18), bell(1000 + 1200 * random(), 4, 18)];
    samples.set(applyFilters(source, formants), syllable * 1600);
  }
  return samples;
}

export function babbleClips(speakersHz, takes, seed = 0) {
  return speakersHz.flatMap((hz) =>
    Object.keys(MANNERS).flatMap((label, kind) =>
      Array.from({ length: takes }, (_, take) => ({
        samples: babble(label, hz, seed + 100 * hz + 10 * kind + take),
        speaker: `${hz} Hz`,
        label,
      })),
    ),
  );
}
