import type { BlockCodec } from '../block-stream.js';
import {
  FIELD_BITS,
  FILTER_ORDER,
  FRAME_SAMPLES,
  RAW_FRAME_BYTES,
  SUBFRAME_FIELDS,
  SUBFRAME_SAMPLES,
  unpackRaw,
  unpackWav,
  WAV_BLOCK_BYTES,
} from './frame.js';
import { EMPHASIS, excite, MAX_LAG, multiply, STRETCH_EDGES, saturate, startFilter } from './model.js';

interface Synthesis {
  excitation: Int16Array;
  lattice: Int32Array;
  emphasised: number;
}

function synthesise(state: Synthesis, reflections: Int16Array, out: Float32Array, start: number): void {
  const { excitation, lattice } = state;
  let { emphasised } = state;
  for (let stretch = 0; stretch < 4; stretch++) {
    for (let i = STRETCH_EDGES[stretch]; i < STRETCH_EDGES[stretch + 1]; i++) {
      let sample = excitation[MAX_LAG + i];
      for (let stage = FILTER_ORDER - 1; stage >= 0; stage--) {
        const reflection = reflections[stretch * FILTER_ORDER + stage];
        sample = saturate(sample - multiply(reflection, lattice[stage]));
        lattice[stage + 1] = saturate(lattice[stage] + multiply(reflection, sample));
      }
      lattice[0] = sample;
      emphasised = saturate(sample + multiply(emphasised, EMPHASIS));
      out[start + i] = (saturate(2 * emphasised) & ~7) / 32768;
    }
  }
  state.emphasised = emphasised;
}

function gsmCodec(blockBytes: number, framesInBlock: number, unpack: typeof unpackRaw): BlockCodec {
  return {
    blockBytes,
    blockFrames: framesInBlock * FRAME_SAMPLES,
    start() {
      const fields = new Uint8Array(FIELD_BITS.length);
      const filter = startFilter();
      const excitation = new Int16Array(MAX_LAG + FRAME_SAMPLES);
      const state = { excitation, lattice: new Int32Array(FILTER_ORDER + 1), emphasised: 0 };
      return (bytes, [out]) => {
        const frames = Math.floor(bytes.length / blockBytes) * framesInBlock;
        for (let frame = 0; frame < frames; frame++) {
          unpack(bytes, frame, fields);
          for (let sub = 0; sub < 4; sub++) {
            excite(
              fields,
              FILTER_ORDER + sub * SUBFRAME_FIELDS,
              excitation,
              MAX_LAG + sub * SUBFRAME_SAMPLES,
            );
          }
          synthesise(state, filter(fields), out, frame * FRAME_SAMPLES);
          excitation.copyWithin(0, FRAME_SAMPLES);
        }
        return frames * FRAME_SAMPLES;
      };
    },
  };
}

export const RAW_GSM = gsmCodec(RAW_FRAME_BYTES, 1, unpackRaw);
export const WAV_GSM = gsmCodec(WAV_BLOCK_BYTES, 2, unpackWav);

/** Decodes headerless frames. */
export function decodeGsm(bytes: Uint8Array): Float32Array {
  const samples = new Float32Array(Math.floor(bytes.length / RAW_FRAME_BYTES) * FRAME_SAMPLES);
  RAW_GSM.start()(bytes, [samples]);
  return samples;
}
