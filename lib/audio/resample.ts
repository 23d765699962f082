import { SAMPLE_RATE_HZ } from '../call/recording.js';

const HALF_WIDTH_SECONDS = 0.002;

/** Resamples a stream of blocks to `SAMPLE_RATE_HZ` with a windowed sinc. */
export async function* resample(
  blocks: AsyncIterable<Float32Array[]>,
  sampleRateHz: number,
): AsyncIterable<Float32Array[]> {
  const half = Math.ceil(HALF_WIDTH_SECONDS * sampleRateHz);
  const step = sampleRateHz / SAMPLE_RATE_HZ;
  const phases = Array.from({ length: 80 }, (_, phase) =>
    new Float32Array(2 * half).map((_, tap) => {
      const x = tap - half + 1 - phase / 80;
      const sinc = x === 0 ? 1 / step : Math.sin((Math.PI * x) / step) / (Math.PI * x);
      return sinc * (0.54 + 0.46 * Math.cos((Math.PI * x) / half));
    }),
  );
  let held: Float32Array[] = [];
  let offset = 0;
  const push = (block: Float32Array[]) => {
    const inputs = block.map((samples, channel) => {
      const before = held[channel] ?? new Float32Array(half - 1);
      const input = new Float32Array(before.length + samples.length);
      input.set(before);
      input.set(samples, before.length);
      return input;
    });
    const count = Math.max(0, Math.ceil(((inputs[0].length - 2 * half + 1) * 8000 - offset) / sampleRateHz));
    const out = inputs.map((input) =>
      new Float32Array(count).map((_, i) => {
        const at = offset + i * sampleRateHz;
        const first = Math.floor(at / 8000);
        const taps = phases[Math.floor((at % 8000) / 100)];
        let sum = 0;
        for (let tap = 0; tap < taps.length; tap++) sum += taps[tap] * input[first + tap];
        return Math.max(-1, Math.min(1, sum));
      }),
    );
    offset += count * sampleRateHz;
    held = inputs.map((input) => input.subarray(Math.floor(offset / 8000)));
    offset %= 8000;
    return out;
  };
  for await (const block of blocks) yield push(block);
  if (held.length > 0) yield push(held.map(() => new Float32Array(half)));
}
