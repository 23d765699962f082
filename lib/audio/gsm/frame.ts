/** One 20 ms frame of GSM 6.10 is 76 small numbers: 8 for the vocal tract, then 17 for each of 4 subframes. */

export const FRAME_SAMPLES = 160;
export const SUBFRAME_SAMPLES = 40;
export const FILTER_ORDER = 8;
export const PULSES = 13;
export const SUBFRAME_FIELDS = 4 + PULSES;

/** The long-term lag and gain, then the pulses' grid and scale, then the pulses. */
const SUBFRAME_BITS = [7, 2, 2, 6, ...Array<number>(PULSES).fill(3)];

export const FIELD_BITS = Uint8Array.from([6, 6, 5, 5, 4, 4, 3, 3].concat(...Array(4).fill(SUBFRAME_BITS)));

/** A headerless frame: a four-bit signature, then the fields with their high bits first. */
export const RAW_FRAME_BYTES = 33;
export const RAW_SIGNATURE = 0xd;

/** In WAV, two frames share a block, with no signature and with their low bits first. */
export const WAV_BLOCK_BYTES = 65;

export function unpackRaw(bytes: Uint8Array, frame: number, fields: Uint8Array): void {
  let bit = 8 * RAW_FRAME_BYTES * frame + 4;
  for (let i = 0; i < FIELD_BITS.length; bit += FIELD_BITS[i++]) {
    const pair = (bytes[bit >> 3] << 8) | bytes[(bit + FIELD_BITS[i] - 1) >> 3];
    fields[i] = (pair >> (16 - (bit & 7) - FIELD_BITS[i])) & ((1 << FIELD_BITS[i]) - 1);
  }
}

export function unpackWav(bytes: Uint8Array, frame: number, fields: Uint8Array): void {
  let bit = 4 * WAV_BLOCK_BYTES * frame;
  for (let i = 0; i < FIELD_BITS.length; bit += FIELD_BITS[i++]) {
    const pair = bytes[bit >> 3] | (bytes[(bit + FIELD_BITS[i] - 1) >> 3] << 8);
    fields[i] = (pair >> (bit & 7)) & ((1 << FIELD_BITS[i]) - 1);
  }
}

export function packRaw(fields: number[], bytes: Uint8Array, frame: number): void {
  let at = RAW_FRAME_BYTES * frame;
  let held = RAW_SIGNATURE;
  let heldBits = 4;
  for (let i = 0; i < FIELD_BITS.length; i++) {
    held = (held << FIELD_BITS[i]) | fields[i];
    heldBits += FIELD_BITS[i];
    if (heldBits >= 8) {
      heldBits -= 8;
      bytes[at++] = held >> heldBits;
    }
  }
}
