import { readFile } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import { InputError } from '../call/errors.js';
import { DEFAULT_SENSITIVITY, ENGINES, type Phrases, RECORDERS, type Settings } from '../call/settings.js';
import type { EngineOptions } from '../local/engine.js';
import { checkSettings } from '../pipeline/check-settings.js';

export type AnalysisFlags = EngineOptions & Omit<Settings, 'phrases'> & { phrases?: string };

export function networksOption(): Option {
  return new Option('--networks <dir>', 'where the neural networks are kept').env('CALLMOOD_NETWORKS');
}

export function addEngineOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--engine <name>', 'neural also hears the words itself').choices(ENGINES).default('light'),
    )
    .option('--model <dir>', 'a model that "callmood train" wrote')
    .addOption(networksOption());
}

/** The flags of every command that analyses calls on this machine. */
export function addAnalysisOptions(command: Command): Command {
  return addEngineOptions(command)
    .option('--customer <who>', 'left, right, only, or a speaker in the transcript')
    .option(
      '--sensitivity <0..1>',
      'higher gives more alerts',
      (text) => Number(text.trim() || Number.NaN),
      DEFAULT_SENSITIVITY,
    )
    .option('--phrases <file>', 'your own phrases for anger, happy and neutral')
    .option('--language <tag>', "the calls' language, such as en-US")
    .addOption(new Option('--recorder <name>', 'the system that made the recordings').choices(RECORDERS))
    .option('--name-pattern <regex>', "reads a call's id and time from its file name")
    .option('--time-zone <zone>', 'the zone of times in file names, such as Europe/London')
    .option('--hear-agent', 'neural engine: transcribe all that the agent says');
}

async function readPhrases(path: string): Promise<Phrases> {
  const bytes = await readFile(path).catch((cause) => {
    throw new InputError(`The phrases file ${path} cannot be opened (${cause.code}).`, { cause });
  });
  return (await import('../words/phrases-file.js')).parsePhrases(bytes);
}

export function engineOptionsOf({ engine, model, networks }: EngineOptions): EngineOptions {
  return { engine, model, networks, hubUrl: process.env.HF_ENDPOINT };
}

export async function settingsOf(flags: AnalysisFlags): Promise<Settings> {
  const { customer, sensitivity, language, recorder, namePattern, timeZone, hearAgent } = flags;
  const settings = { customer, sensitivity, language, recorder, namePattern, timeZone, hearAgent };
  checkSettings(settings);
  return { ...settings, phrases: flags.phrases ? await readPhrases(flags.phrases) : undefined };
}
