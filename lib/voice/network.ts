import { type MatrixView, multiply } from '../signal/matrix.js';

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
  const output = multiply(windowsOf(layer, input), layer.weights);
  const { biases } = layer;
  for (let at = 0; at < output.length; ) {
    for (let unit = 0; unit < biases.length; unit++, at++) {
      const value = output[at] + biases[unit];
      output[at] = rectify ? (value + Math.abs(value)) / 2 : value;
    }
  }
  return output;
}

/** Each unit's mean over the rows, then each unit's deviation. */
export function pool(rows: Float32Array, units: number): Float32Array {
  const pooled = new Float32Array(2 * units);
  const count = rows.length / units;
  for (let unit = 0; unit < units; unit++) {
    let sum = 0;
    let squares = 0;
    for (let at = unit; at < rows.length; at += units) {
      sum += rows[at];
      squares += rows[at] * rows[at];
    }
    pooled[unit] = sum / count;
    pooled[units + unit] = Math.sqrt(Math.max(0, squares / count - pooled[unit] * pooled[unit]) + 1e-3);
  }
  return pooled;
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
