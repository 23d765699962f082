import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../lib/learn/random.js';
import { applyFilters, bandPass, bell } from '../../lib/signal/filter.js';
import { formantsAt } from '../../lib/signal/formants.js';
import { analyseFrames, rowOf } from '../../lib/signal/frames.js';
import {
  CEPSTRA,
  CEPSTRUM_ROW,
  LEVEL_ROW,
  MEL_BANDS,
  MEL_ROW,
  WINDOW_SAMPLES,
} from '../../lib/signal/layout.js';
import { trackPitch } from '../../lib/signal/pitch.js';
import { harmonics, sine, sound } from '../voice/synthetic.js';

const OPTIONS = { hopSamples: 80, highestPitchHz: 600, silenceDb: Infinity };
const SEEDED = { seed: 1, numRuns: 30 };
const total = (values) => values.reduce((sum, value) => sum + value, 0);

function hiss(seconds) {
  const random = seededRandom(1);
  return sound(seconds, () => random() - 0.5);
}

/** The mel bands by their definition, with a plain Fourier sum. */
function referenceBands(samples, centre) {
  const frame = Array.from(
    { length: WINDOW_SAMPLES },
    (_, i) =>
      samples[centre - WINDOW_SAMPLES / 2 + i] * Math.sin((Math.PI * (i + 0.5)) / WINDOW_SAMPLES) ** 1.5,
  );
  const power = Array.from({ length: 256 }, (_, bin) =>
    total(
      [Math.cos, Math.sin].map(
        (wave) => total(frame.map((x, i) => x * wave((Math.PI * bin * i) / 256))) ** 2,
      ),
    ),
  );
  const corner = (n) => (950 * (4200 / 950) ** (n / (MEL_BANDS + 1)) - 700) / 15.625;
  const bands = Array.from({ length: MEL_BANDS }, (_, band) => {
    const [low, peak, high] = [corner(band), corner(band + 1), corner(band + 2)];
    const weightOf = (bin) => Math.max(0, Math.min((bin - low) / (peak - low), (high - bin) / (high - peak)));
    return total(power.map((value, bin) => value * weightOf(bin)));
  });
  return bands.map((band) => 10 * Math.log10(band / total(bands) + 1e-4));
}

describe('analyseFrames', () => {
  it.each([8, 9, 10, 11])('gives the mel bands and cepstra of a plain Fourier sum in frame %i', (frame) => {
    const samples = applyFilters(hiss(0.3), [bell(900, 2, 20)]);
    const frames = analyseFrames(samples, OPTIONS);
    const bands = referenceBands(samples, frame * 80);
    for (const [band, db] of bands.entries()) expect(rowOf(frames, MEL_ROW + band)[frame]).toBeCloseTo(db, 2);
    for (let order = 1; order <= CEPSTRA; order++) {
      const terms = bands.map((db, band) => db * Math.cos((Math.PI * order * (band + 0.5)) / MEL_BANDS));
      expect(rowOf(frames, CEPSTRUM_ROW + order - 1)[frame]).toBeCloseTo(
        Math.sqrt(2 / MEL_BANDS) * total(terms),
        2,
      );
    }
  });

  it('measures the energy and level of a tone, whatever its DC offset', () => {
    const frames = analyseFrames(
      sound(0.3, (at) => 0.2 + 0.5 * sine(1000, at)),
      OPTIONS,
    );
    expect(frames.energy[15]).toBeCloseTo(0.125, 4);
    expect(rowOf(frames, LEVEL_ROW)[15]).toBeCloseTo(10 * Math.log10(0.125), 1);
  });

  it('gives finite values for any length, silence included', () => {
    const property = fc.property(fc.nat(1500), fc.constantFrom(0, 1e-9, 1), (length, gain) => {
      const { rows, count } = analyseFrames(
        hiss(length / 8000).map((x) => gain * x),
        OPTIONS,
      );
      return count === Math.ceil(length / 80) && rows.every(Number.isFinite);
    });
    fc.assert(property, SEEDED);
  });
});

describe('trackPitch', () => {
  const middleOf = (samples) => trackPitch(samples, 80, 600)[20];

  it('finds any pitch within 1%, also when the line has removed the fundamental', () => {
    const property = fc.property(fc.integer({ min: 80, max: 550 }), fc.boolean(), (hz, telephone) => {
      const samples = applyFilters(harmonics(hz, 0.4), telephone ? bandPass(300, 3400) : []);
      expect(middleOf(samples) / hz).toBeCloseTo(1, 1.7);
    });
    fc.assert(property, SEEDED);
  });

  it('hears past weak subharmonics, and follows strong ones', () => {
    const withSubharmonics = (share) => harmonics(110, 0.4, (n) => (n % 2 ? share : 1) / n);
    expect(middleOf(withSubharmonics(0.03))).toBeCloseTo(220, -0.5);
    expect(middleOf(withSubharmonics(0.8))).toBeCloseTo(110, -0.5);
  });

  it('follows a glide', () => {
    const glide = sound(1, (at) => total([1, 2, 3, 4].map((n) => sine(n * (120 + 60 * at), at) / n)));
    const pitch = trackPitch(glide, 80, 600);
    for (const frame of [10, 50, 90]) expect(pitch[frame]).toBeCloseTo(120 + 1.2 * frame, -0.5);
  });

  it('calls noise and silence unvoiced', () => {
    expect(Math.max(...trackPitch(hiss(1), 80, 600), ...trackPitch(new Float32Array(800), 80, 600))).toBe(0);
  });
});

it('finds the formants of a vowel', () => {
  const vowel = applyFilters(
    harmonics(100, 0.3),
    [600, 1500, 2600].map((hz) => bell(hz, 1.5, 30)),
  );
  expect(formantsAt(vowel, 1200).slice(0, 3)).toEqual(
    [600, 1500, 2600].map((hz) => expect.closeTo(hz, -2.1)),
  );
});
