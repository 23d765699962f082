import { availableParallelism } from 'node:os';
import { packagePath } from '../call/package-path.js';
import type { Engine } from '../pipeline/engine.js';
import { createHearing } from './hearing.js';
import { type NetworkOptions, prepareNetworks } from './networks.js';
import { createRuntime, importOnnx } from './runtime.js';

/** The networks are too small to gain from more. */
const MAX_THREADS = 4;

export interface NeuralOptions extends NetworkOptions {
  /** A folder that `callmood train --engine neural` wrote. Without it, the shipped model. */
  model?: string;
  threads?: number;
}

/** The first use downloads the networks. */
export async function loadNeuralEngine(options: NeuralOptions = {}): Promise<Required<Engine>> {
  const onnx = await importOnnx();
  const directory = await prepareNetworks(options);
  const threads = options.threads ?? Math.min(availableParallelism(), MAX_THREADS);
  return {
    name: 'neural',
    modelDirectory: options.model ?? packagePath('models', 'neural'),
    hearing: createHearing(createRuntime(onnx, directory, threads)),
  };
}
