/** ITU-T G.711: each byte is a sign, a three-bit segment and a four-bit step within that segment. */

const MU_LAW_BIAS = 0x84;
const A_LAW_INVERTED_BITS = 0x55;

function expandMuLaw(byte: number): number {
  const code = ~byte;
  const size = ((((code & 15) << 3) + MU_LAW_BIAS) << ((code >> 4) & 7)) - MU_LAW_BIAS;
  return code & 0x80 ? 0 - size : size;
}

function expandALaw(byte: number): number {
  const code = byte ^ A_LAW_INVERTED_BITS;
  const segment = (code >> 4) & 7;
  const step = ((code & 15) << 4) + 8;
  const size = segment === 0 ? step : (step + 256) << (segment - 1);
  return code & 0x80 ? size : -size;
}

function tableOf(expand: (byte: number) => number): Float32Array {
  return new Float32Array(256).map((_, byte) => expand(byte) / 32768);
}

/** The sample that each byte stands for. */
export const MU_LAW_SAMPLES = tableOf(expandMuLaw);
export const A_LAW_SAMPLES = tableOf(expandALaw);

export function encodeMuLaw(samples: Float32Array): Uint8Array {
  return new Uint8Array(samples.length).map((_, i) => {
    const size = Math.min(32767, Math.round(Math.abs(samples[i]) * 32768) + MU_LAW_BIAS);
    const segment = 24 - Math.clz32(size);
    return ~((samples[i] < 0 ? 0x80 : 0) | (segment << 4) | ((size >> (segment + 3)) & 15));
  });
}

export function decodeMuLaw(bytes: Uint8Array): Float32Array {
  return new Float32Array(bytes.length).map((_, i) => MU_LAW_SAMPLES[bytes[i]]);
}
