import { SAMPLE_RATE_HZ } from '../../call/recording.js';

/** Of whisper-base, whose encoder and decoder are alike in size. */
export const LAYERS = 6;
export const HEADS = 8;
export const HEAD_WIDTH = 64;
export const MAX_TOKENS = 448;

/** The encoder has one state for each 20 ms. */
export const STEP_SAMPLES = SAMPLE_RATE_HZ / 50;
export const WINDOW_SAMPLES = 30 * SAMPLE_RATE_HZ;

/** The decoder's keys and values for the tokens so far. Each goes in as `past_NAME` and comes out as `NAME`. */
export const TOKEN_CACHES = Array.from({ length: LAYERS }, (_, layer) => [
  `key${layer}`,
  `value${layer}`,
]).flat();
