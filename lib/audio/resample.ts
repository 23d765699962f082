import { SAMPLE_RATE_HZ } from '../call/recording.js';
import { kernels, reserve } from './kernels.js';

interface Filter {
  sampleRateHz: number;
  taps: number;
  phases: number;
  bank: Float32Array;
}

/** Together these keep the telephone band flat to 3,500 Hz and put what would alias into it 60 dB down. */
const FILTER_SECONDS = 0.004;
const KAISER_BETA = 6;
/** Enough to be exact for every usual rate. An odd one is off by a 320th of a sample at most. */
const MAX_PHASES = 320;
/** Keeps the kernel's memory small, and its position within 32 bits. */
const MAX_PIECE_FRAMES = 1 << 15;

function besselI0(x: number): number {
  let sum = 1;
  for (let k = 1, term = 1; term > 1e-8; k++) {
    term *= (x * x) / (4 * k * k);
    sum += term;
  }
  return sum;
}

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** A Kaiser-windowed sinc for each fraction of an input sample at which an output can fall. */
function designFilter(sampleRateHz: number): Filter {
  const taps = 16 * Math.ceil((FILTER_SECONDS * sampleRateHz) / 16);
  const phases = Math.min(MAX_PHASES, SAMPLE_RATE_HZ / commonDivisor(sampleRateHz, SAMPLE_RATE_HZ));
  const cutoff = SAMPLE_RATE_HZ / sampleRateHz;
  const gain = cutoff / besselI0(KAISER_BETA);
  const bank = new Float32Array(phases * taps).map((_, i) => {
    const distance = (i % taps) - (taps / 2 - 1) - Math.floor(i / taps) / phases;
    const angle = Math.PI * cutoff * distance;
    const window = besselI0(KAISER_BETA * Math.sqrt(1 - ((2 * distance) / taps) ** 2));
    return gain * window * (angle === 0 ? 1 : Math.sin(angle) / angle);
  });
  return { sampleRateHz, taps, phases, bank };
}

/** One channel. What it returns is valid until the next piece. */
function startChannel({ sampleRateHz, taps, phases, bank }: Filter): (piece: Float32Array) => Float32Array {
  const [bankAt, inputAt, outAt] = reserve(
    bank.byteLength,
    4 * (taps + MAX_PIECE_FRAMES),
    4 * MAX_PIECE_FRAMES,
  );
  const out = new Float32Array(MAX_PIECE_FRAMES);
  // Silence before the start centres the filter, so that resampling adds no delay.
  let held = new Float32Array(taps / 2 - 1);
  let position = 0;
  return (piece) => {
    const { buffer } = kernels.memory;
    const input = new Float32Array(buffer, inputAt, held.length + piece.length);
    new Float32Array(buffer, bankAt).set(bank);
    input.set(held);
    input.set(piece, held.length);
    const count = Math.max(
      0,
      Math.ceil(((input.length - taps + 1) * SAMPLE_RATE_HZ - position) / sampleRateHz),
    );
    kernels.resample(inputAt, position, sampleRateHz, bankAt, phases, taps, outAt, count);
    position += count * sampleRateHz;
    held = input.slice(Math.floor(position / SAMPLE_RATE_HZ));
    position %= SAMPLE_RATE_HZ;
    out.set(new Float32Array(buffer, outAt, count));
    return out.subarray(0, count);
  };
}

/** Brings blocks down to `SAMPLE_RATE_HZ`, keeping every sound at its time. */
export async function* resample(
  blocks: AsyncIterable<Float32Array[]>,
  sampleRateHz: number,
  channelCount: number,
): AsyncIterable<Float32Array[]> {
  const filter = designFilter(sampleRateHz);
  const channels = Array.from({ length: channelCount }, () => startChannel(filter));
  for await (const block of blocks) {
    for (let start = 0; start < block[0].length; start += MAX_PIECE_FRAMES) {
      yield channels.map((push, channel) => push(block[channel].subarray(start, start + MAX_PIECE_FRAMES)));
    }
  }
  yield channels.map((push) => push(new Float32Array(filter.taps / 2)));
}
