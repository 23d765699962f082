import { InputError } from '../call/errors.js';
import { packagePath } from '../call/package-path.js';
import { ENGINES, type EngineName } from '../call/settings.js';
import type { Engine } from '../pipeline/engine.js';

/** Which engine to run, as plain JSON, so that a worker thread can load the same one. */
export interface EngineOptions {
  engine?: EngineName;
  /** A folder that `callmood train` wrote. Without it, the shipped model. */
  model?: string;
  /** Where the neural engine keeps its networks. By default `~/.cache/callmood`. */
  networks?: string;
  /** A mirror of Hugging Face. */
  hubUrl?: string;
}

export async function loadEngine(
  options: EngineOptions,
  onProgress?: (text: string) => void,
): Promise<Engine> {
  const { engine = 'light', model, networks, hubUrl } = options;
  if (engine === 'light') return { name: engine, modelDirectory: model ?? packagePath('models', engine) };
  if (engine !== 'neural')
    throw new InputError(`The engine "${engine}" is not one of ${ENGINES.join(', ')}.`);
  return (await import('../neural/engine.js')).loadNeuralEngine({ model, networks, hubUrl, onProgress });
}
