import { columnMoments, type MatrixView, multiply } from '../signal/matrix.js';

export interface Layer {
  /** Inputs × outputs. */
  weights: Float32Array;
  biases: Float32Array;
  /** How far the layer moves along its input. Less than its inputs makes it a convolution over frames. */
  step: number;
}

/** Rectified layers over frames, if any; their mean and deviation; then dense layers, the last one linear. */
export interface Network {
  frameLayers: Layer[];
  layers: Layer[];
}

export type Signal = MatrixView['values'];

export function windowsOf({ weights, biases, step }: Layer, values: Signal): MatrixView {
  const columns = weights.length / biases.length;
  const rows = Math.floor((values.length - columns) / step) + 1;
  return { values, rows, columns, rowStep: step, columnStep: 1 };
}

export function applyLayer(layer: Layer, input: Signal, rectify: boolean): Float32Array {
  return multiply(windowsOf(layer, input), layer.weights, layer.biases, rectify ? 0 : -Infinity);
}

/** Each unit's mean over the rows, then each unit's deviation. The floor keeps its gradient finite. */
export function pool(rows: Float32Array, units: number): Float32Array {
  return columnMoments(rows, units, 1e-3);
}

/** The logits for one example. */
export function runNetwork({ frameLayers, layers }: Network, input: Signal): Signal {
  let values = input;
  for (const layer of frameLayers) {
    const rows = applyLayer(layer, values, true);
    values = layer === frameLayers.at(-1) ? pool(rows, layer.biases.length) : rows;
  }
  for (const layer of layers) values = applyLayer(layer, values, layer !== layers.at(-1));
  return values;
}
