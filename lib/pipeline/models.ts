import { loadDecisionModel } from '../decision/model.js';
import { loadVoiceModel } from '../voice/model.js';
import { loadWordsModel } from '../words/model.js';
import type { Engine } from './engine.js';

/** Each part is read when a call first needs it, and kept for as long as its engine is. */
function oncePerEngine<Model>(load: (directory: string) => Model): (engine: Engine) => Model {
  const loaded = new WeakMap<Engine, Model>();
  return (engine) => {
    const model = loaded.get(engine) ?? load(engine.modelDirectory);
    loaded.set(engine, model);
    return model;
  };
}

export const voiceModelOf = oncePerEngine(loadVoiceModel);
export const wordsModelOf = oncePerEngine(loadWordsModel);
export const decisionModelOf = oncePerEngine(loadDecisionModel);
