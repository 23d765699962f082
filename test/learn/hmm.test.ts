import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitHmm, scoreHmm } from '../../lib/learn/hmm.js';
import { sum } from '../../lib/learn/rows.js';
import references from './fixtures/references.json';

const { initial, sequences, before, after } = references.hmm;
const SHAPE = { states: 2, symbols: 3 };
const closeTo = (values) => values.map((value) => expect.closeTo(value, 9));
const someSequences = fc.array(fc.array(fc.nat(2), { minLength: 1, maxLength: 6 }), { minLength: 1 });

it("gives hmmlearn's likelihoods", () => {
  expect(sequences.map((sequence) => scoreHmm(initial, sequence))).toEqual(closeTo(before));
});

it("gives hmmlearn's likelihoods after the same rounds of Baum-Welch", () => {
  const hmm = fitHmm(sequences, { ...SHAPE, initial, iterations: 5, smoothing: 0 });
  expect(sequences.map((sequence) => scoreHmm(hmm, sequence))).toEqual(closeTo(after));
});

it('never loses likelihood in a round of Baum-Welch', () => {
  const property = fc.property(someSequences, fc.nat(6), (data, iterations) => {
    const likelihood = (rounds) => {
      const hmm = fitHmm(data, { ...SHAPE, iterations: rounds, smoothing: 0 });
      return sum(data.map((sequence) => scoreHmm(hmm, sequence)));
    };
    expect(likelihood(iterations + 1)).toBeGreaterThan(likelihood(iterations) - 1e-9);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it('shares a probability of one among all sequences of a length, and rules none out', () => {
  const pairs = [0, 1, 2].flatMap((first) => [0, 1, 2].map((second) => [first, second]));
  const property = fc.property(someSequences, (data) => {
    const hmm = fitHmm(data, { ...SHAPE, iterations: 5 });
    const probabilities = pairs.map((pair) => Math.exp(scoreHmm(hmm, pair)));
    expect(sum(probabilities)).toBeCloseTo(1, 9);
    expect(Math.min(...probabilities)).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it('does not underflow on a long sequence', () => {
  expect(Number.isFinite(scoreHmm(initial, Array(5000).fill(1)))).toBe(true);
});
