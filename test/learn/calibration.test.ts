import { expect, it } from 'vitest';
import { applyPlatt, applyTemperature, fitPlatt, fitTemperature } from '../../lib/learn/calibration.js';
import { gaussian, seededRandom } from '../../lib/learn/random.js';
import { softmax } from '../../lib/learn/softmax.js';

it('recovers the sigmoid that made the labels', () => {
  const random = seededRandom(1);
  const margins = Array.from({ length: 5000 }, () => gaussian(random));
  const positive = margins.map((margin) => random() < applyPlatt({ slope: 2, intercept: -1 }, margin));
  expect(fitPlatt(margins, positive)).toEqual({
    slope: expect.closeTo(2, 0),
    intercept: expect.closeTo(-1, 0),
  });
});

it('is not certain after four separable examples', () => {
  expect(applyPlatt(fitPlatt([-1, -1, 1, 1], [false, false, true, true]), 1)).toBeCloseTo(0.75, 2);
});

it('cools logits that are five times too confident', () => {
  const random = seededRandom(2);
  const honest = Array.from({ length: 5000 }, () => [gaussian(random), gaussian(random)]);
  const labels = honest.map((logits) => (random() < softmax(logits)[0] ? 0 : 1));
  const temperature = fitTemperature(
    honest.map((logits) => logits.map((logit) => 5 * logit)),
    labels,
  );
  expect(applyTemperature(temperature, [5, 0])[0]).toBeCloseTo(softmax([1, 0])[0], 1);
});
