/** A fault that the user can act on. Its message is a whole sentence, and never quotes a transcript. */
export class CallmoodError extends Error {
  override name = 'CallmoodError';
}

/** A recording, transcript, manifest, setting or request that cannot be used. Trying again will not help. */
export class InputError extends CallmoodError {
  override name = 'InputError';
}

/** A model that is missing, damaged, or made for another version or other features. */
export class ModelError extends CallmoodError {
  override name = 'ModelError';
}
