import { SAMPLE_RATE_HZ } from '../../call/recording.js';
import { type Network, scalar } from './layers.js';

// Whisper's frames are 25 ms every 10 ms at 16 kHz. The same frames at 8 kHz have the same 40 Hz bins, less
// the upper half that a telephone never carries, so nothing needs resampling.
const FRAME = SAMPLE_RATE_HZ * 0.025;
const HOP = SAMPLE_RATE_HZ * 0.01;
const BINS = FRAME / 2 + 1;

/** Whisper's scale gives 40 dB to a unit, and keeps 80 dB. */
const UNITS_PER_NEPER = Math.LOG10E / 4;
const RANGE_UNITS = 2;
/** Where the loudest cell is put, whatever the gain. About that of speech at an ordinary level. */
const PEAK_UNITS = 1.3;

/** Hann-windowed cosines, then sines. */
function fourierBasis(): Float32Array {
  return Float32Array.from({ length: 2 * BINS * FRAME }, (_, at) => {
    const row = Math.floor(at / FRAME);
    const angle = (2 * Math.PI * (at % FRAME)) / FRAME;
    return (1 - Math.cos(angle)) * (row < BINS ? Math.cos(angle * row) : Math.sin(angle * (row - BINS)));
  });
}

/** Samples as [1, 1, length] to Whisper's input, [1, bands, frames]. `filters` has a row of bins for each band. */
export function logMel(network: Network, samples: string, filters: number[][]): string {
  const { graph } = network;
  const basis = graph.constant(fourierBasis(), [2 * BINS, 1, FRAME]);
  const spectrum = graph.apply('Conv', [samples, basis], {
    strides: [HOP],
    pads: [FRAME / 2, FRAME / 2 - 1],
  });
  const bands = Float32Array.from(
    filters.flatMap((band) => [...band.slice(0, BINS), ...band.slice(0, BINS)]),
  );
  const power = graph.apply('MatMul', [
    graph.constant(bands, [filters.length, 2 * BINS]),
    graph.apply('Mul', [spectrum, spectrum]),
  ]);
  const log = graph.apply('Log', [graph.apply('Max', [power, scalar(network, 1e-30)])]);
  const underPeak = graph.apply('Sub', [log, graph.apply('ReduceMax', [log])]);
  const units = graph.apply('Mul', [underPeak, scalar(network, UNITS_PER_NEPER)]);
  const floored = graph.apply('Max', [units, scalar(network, -RANGE_UNITS)]);
  return graph.apply('Add', [floored, scalar(network, PEAK_UNITS)]);
}
