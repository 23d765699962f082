import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quantise } from '../../../lib/neural/onnx/quantise.js';

const weights = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 32, maxLength: 32 });

test('weights come back within one level of their block', () => {
  fc.assert(
    fc.property(weights, (values) => {
      const { levels, scales } = quantise(Float32Array.from(values), 16);
      for (const [at, value] of values.entries()) {
        const scale = scales[at >> 4];
        expect(Math.abs((levels[at] - 128) * scale - value)).toBeLessThanOrEqual(Math.abs(scale));
      }
    }),
    { seed: 1 },
  );
});

test('a block of zeros stays zero, beside one with an outlier', () => {
  const { levels, scales } = quantise(Float32Array.of(0, 0, 1, -128), 2);
  expect([...levels]).toEqual([128, 128, 129, 0]);
  expect([...scales].map(Math.abs)).toEqual([0, 1]);
});
