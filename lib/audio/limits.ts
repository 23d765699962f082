import { InputError } from '../call/errors.js';
import { SAMPLE_RATE_HZ } from '../call/recording.js';

export const MAX_HOURS = 12;
export const MAX_CHANNELS = 8;
const MAX_SAMPLE_RATE_HZ = 384_000;

export function checkLayout(sampleRateHz: number, channelCount: number): void {
  if (!(channelCount >= 1 && channelCount <= MAX_CHANNELS)) {
    throw new InputError(`The recording has ${channelCount} channels. callmood reads 1 to ${MAX_CHANNELS}.`);
  }
  if (!(sampleRateHz >= SAMPLE_RATE_HZ && sampleRateHz <= MAX_SAMPLE_RATE_HZ)) {
    throw new InputError(
      `The recording's sample rate is ${sampleRateHz} Hz. callmood reads ${SAMPLE_RATE_HZ} to ${MAX_SAMPLE_RATE_HZ} Hz.`,
    );
  }
}

export function checkLength(seconds: number): void {
  if (seconds > MAX_HOURS * 3600) {
    throw new InputError(
      `The recording is longer than the limit of ${MAX_HOURS} hours. Split it into calls.`,
    );
  }
}
