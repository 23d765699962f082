import { join } from 'node:path';
import type { Engine } from '../lib/pipeline/engine.js';
import { codeFolder, engine } from './setup.js';

async function loadNeural(): Promise<Engine> {
  const { loadNeuralEngine } = await import('../lib/neural/engine.js');
  const { STAGED_NETWORKS } = await import('../lib/neural/stage.js');
  return loadNeuralEngine({
    model: engine.modelDirectory,
    networks: join(codeFolder, STAGED_NETWORKS),
    // Lambda shows two cores, but at this size gives one.
    threads: 1,
  });
}

/** The stack's engine with its networks, if it has any. Only functions with the larger asset can load it. */
export const hearingEngine: Engine = engine.name === 'neural' ? await loadNeural() : engine;
