import type { Message } from '../onnx/protobuf.js';
import type { Weights } from '../onnx/safetensors.js';
import {
  addPositions,
  createNetwork,
  dense,
  exact,
  feedForward,
  layerNorm,
  lookUp,
  type Network,
  pool,
  selfAttention,
  storeMatrix,
} from './layers.js';

const HEADS = 12;
const EPSILON = 1e-12;
/** Counted from zero, of twelve. The last layers serve search, and keep less of the tone. */
const POOLED_LAYERS = [7, 8, 9];

function bertLayer(network: Network, x: string, name: string): string {
  const addAndNorm = (a: string, b: string, norm: string) =>
    layerNorm(network, network.graph.apply('Add', [a, b]), `${name}.${norm}.LayerNorm`, EPSILON);
  const projections = ['query', 'key', 'value'].map((part) => `${name}.attention.self.${part}`);
  const heads = selfAttention(network, x, projections, HEADS);
  const attended = addAndNorm(x, dense(network, heads, `${name}.attention.output.dense`), 'attention.output');
  const fed = feedForward(network, attended, `${name}.intermediate.dense`, `${name}.output.dense`);
  return addAndNorm(attended, fed, 'output');
}

/** One text's `tokens` to its `embedding`. */
export function buildSentenceEncoder(weights: Weights): Message {
  const network = createNetwork(weights, '');
  const { graph } = network;
  const vocabulary = storeMatrix(network, 'embeddings.word_embeddings.weight');
  const firstType = graph.apply('Gather', [
    exact(network, 'embeddings.token_type_embeddings.weight'),
    graph.integers(0),
  ]);
  const words = graph.apply('Add', [lookUp(network, graph.input('tokens', 'int32'), vocabulary), firstType]);
  const placed = addPositions(network, words, exact(network, 'embeddings.position_embeddings.weight'));
  let states = layerNorm(network, placed, 'embeddings.LayerNorm', EPSILON);
  const pooled: string[] = [];
  for (let layer = 0; layer <= Math.max(...POOLED_LAYERS); layer++) {
    states = bertLayer(network, states, `encoder.layer.${layer}`);
    if (POOLED_LAYERS.includes(layer)) pooled.push(states);
  }
  return graph.finish({ embedding: pool(network, [graph.apply('Mean', pooled)]) });
}
