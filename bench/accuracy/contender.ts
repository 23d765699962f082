import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Engine } from '../../lib/pipeline/engine.js';
import { type Clip, speechOf } from '../../lib/training/clips.js';
import { readVoices } from '../../lib/training/evidence.js';
import { dealFolds, groupBy } from '../../lib/training/folds.js';
import type { Example } from '../../lib/training/manifest.js';
import { loadModel, type Model, saveModel } from '../../lib/training/model.js';
import type { RecipeName } from '../../lib/training/recipe-names.js';
import { fitVoice, type MeasuredClip } from '../../lib/training/voice/fit.js';
import { gsm, noisyBand } from '../../lib/training/voice/lines.js';
import type { VoiceReading } from '../../lib/voice/score.js';
import { memoised } from './memo.js';
import { type CallKind, type Corpus, composeCalls, readSpeech } from './speech.js';

const LINES = { clean: (samples: Float32Array) => samples, 'noisy band': noisyBand, GSM: gsm };

export type LineName = keyof typeof LINES;

export interface ContenderOptions {
  recipe: RecipeName;
  dataDirectory: string;
  /** Holds the models that leave a fold of CREMA-D out. Those already there are used as they are. */
  foldsDirectory: string;
  /** The engine with the model that was trained on all of the shipped sets. */
  loadEngine(): Promise<Engine>;
  /** What that model's voice was fitted to. */
  measureVoice(): Promise<MeasuredClip[]>;
  /** How many calls of each kind are composed for a speaker. */
  callsPerSpeaker: Record<Corpus, number>;
}

export interface System {
  engine: Engine;
  model: Model;
}

/** A speaker, with a system that has never heard them. */
export interface Stranger extends System {
  clips: Clip[];
  calls(kind: CallKind): Clip[][];
  readings(line: LineName): Promise<Map<Example, VoiceReading>>;
}

/** One engine and recipe under test. Nothing is trained or read until a section asks for it. */
export interface Contender extends Pick<ContenderOptions, 'recipe' | 'dataDirectory'> {
  system(): Promise<System>;
  strangers(corpus: Corpus): Promise<Stranger[]>;
}

const FOLDS = 5;

export function createContender(options: ContenderOptions): Contender {
  const { recipe, dataDirectory } = options;
  const system = memoised(async () => systemOf(await options.loadEngine()));
  const strangers = memoised(async (corpus: Corpus) => {
    const speakers = groupBy(await readSpeech(dataDirectory, corpus), ({ example }) => example.speaker);
    const whole = await system();
    const systemFor = corpus === 'CREMA-D' ? await holdOut(speakers, whole, options) : () => whole;
    return speakers.map((clips) => strangerOf(clips, systemFor(clips), options.callsPerSpeaker[corpus]));
  });
  return { recipe, dataDirectory, system, strangers };
}

function systemOf(engine: Engine): System {
  return { engine, model: loadModel(engine.modelDirectory) };
}

async function holdOut(speakers: Clip[][], whole: System, options: ContenderOptions) {
  const folds = dealFolds(speakers, FOLDS, 1).map(
    (fold) => new Set(fold.map(({ example }) => example.speaker)),
  );
  const systems: System[] = [];
  for (const [index, held] of folds.entries()) {
    const modelDirectory = join(options.foldsDirectory, `fold-${index + 1}`);
    if (!existsSync(modelDirectory)) {
      const others = (await options.measureVoice()).filter(({ speaker }) => !held.has(speaker));
      saveModel(modelDirectory, { ...whole.model, voice: fitVoice(others) });
    }
    systems.push(systemOf({ ...whole.engine, modelDirectory }));
  }
  return ([{ example }]: Clip[]) => systems[folds.findIndex((held) => held.has(example.speaker))];
}

function strangerOf(clips: Clip[], system: System, callCount: number): Stranger {
  const readings = memoised((line: LineName) => {
    const heard = clips.map(({ example, samples }) => ({ example, samples: speechOf(LINES[line](samples)) }));
    return readVoices(system.model.voice, heard, system.engine.hearing);
  });
  return { ...system, clips, readings, calls: (kind) => composeCalls(clips, kind, callCount) };
}

/** One speaker at a time, so that only their audio is being worked on. */
export async function forEachStranger<Result>(
  contender: Contender,
  corpus: Corpus,
  measure: (stranger: Stranger) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const stranger of await contender.strangers(corpus)) results.push(await measure(stranger));
  return results;
}
