import { InputError } from './errors.js';
import { RECORDERS, type Settings } from './settings.js';

function refuseIf(attempt: () => unknown, message: string): void {
  try {
    attempt();
  } catch (cause) {
    throw new InputError(message, { cause });
  }
}

/** Refuses a setting that would otherwise fail every call, or silently stop every alert. */
export function checkSettings({ sensitivity, recorder, namePattern, timeZone, language }: Settings): void {
  if (sensitivity !== undefined && !(sensitivity >= 0 && sensitivity <= 1)) {
    throw new InputError('The sensitivity must be a number from 0 to 1, such as 0.5.');
  }
  if (recorder !== undefined && !RECORDERS.includes(recorder)) {
    throw new InputError(`The recorder "${recorder}" is not one of ${RECORDERS.join(', ')}.`);
  }
  if (namePattern !== undefined) {
    refuseIf(() => new RegExp(namePattern), `The name pattern "${namePattern}" is not a regular expression.`);
  }
  if (timeZone !== undefined) {
    const message = `The time zone "${timeZone}" is not known. Give an IANA name such as Europe/London.`;
    refuseIf(() => new Intl.DateTimeFormat('en', { timeZone }), message);
  }
  if (language !== undefined && !/^[a-z]{2,3}(-[a-z0-9]+)*$/i.test(language)) {
    throw new InputError(`The language "${language}" is not a tag such as en-US.`);
  }
}
