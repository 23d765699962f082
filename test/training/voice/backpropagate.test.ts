import { expect, it } from 'vitest';
import { gaussian, seededRandom } from '../../../lib/learn/random.js';
import { softmax } from '../../../lib/learn/softmax.js';
import { gradientsOf } from '../../../lib/training/voice/backpropagate.js';
import { denseNetwork, newLayer } from '../../../lib/training/voice/network-fit.js';
import { runNetwork } from '../../../lib/voice/network.js';

it('gives the slope of the loss that scoring sees, for lessons of unequal length', () => {
  const random = seededRandom(2);
  const network = {
    frameLayers: [newLayer(4 * 3, 4, random, 2 * 3), newLayer(5 * 4, 8, random, 2 * 4)],
    layers: denseNetwork([16, 6, 3], random).layers,
  };
  const lessons = [24, 12, 40].map((frames, kind) => ({
    input: Float32Array.from({ length: 3 * frames }, () => gaussian(random)),
    target: [0, 1, 2].map((one) => Number(one === kind)),
  }));
  const loss = () =>
    lessons.reduce(
      (sum, { input }, kind) => sum - Math.log(softmax([...runNetwork(network, input)])[kind]) / 3,
      0,
    );

  const gradients = gradientsOf(network, lessons, new Float32Array(48).fill(1));
  [...network.frameLayers, ...network.layers].forEach((layer, at) => {
    for (const part of ['weights', 'biases']) {
      expect(gradients[at][part].some((slope) => Math.abs(slope) > 0.01)).toBe(true);
      layer[part].forEach((value, i) => {
        const [below, above] = [-2e-4, 2e-4, 0].map((step) => {
          layer[part][i] = value + step;
          return loss();
        });
        expect(gradients[at][part][i]).toBeCloseTo((above - below) / 4e-4, 2.3);
      });
    }
  });
});
