import fc from 'fast-check';
import { expect, it } from 'vitest';
import { gaussian, seededRandom, shuffled } from '../../lib/learn/random.js';
import { sum } from '../../lib/learn/rows.js';

it('shuffles the same way for the same seed, and loses nothing', () => {
  const property = fc.property(fc.array(fc.nat()), fc.integer(), (items, seed) => {
    const result = shuffled(items, seededRandom(seed));
    expect(shuffled(items, seededRandom(seed))).toEqual(result);
    expect(result.toSorted()).toEqual(items.toSorted());
  });
  fc.assert(property, { seed: 1 });
});

it('draws a standard normal, even as the first draws of neighbouring seeds', () => {
  const draws = Array.from({ length: 20_000 }, (_, seed) => gaussian(seededRandom(seed)));
  expect(sum(draws) / draws.length).toBeCloseTo(0, 1);
  expect(sum(draws.map((draw) => draw ** 2)) / draws.length).toBeCloseTo(1, 1);
});
