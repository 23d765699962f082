import type { Command } from 'commander';
import { addTrainingOptions, type TrainingFlags, wholeNumberFrom } from './train.js';

export interface EvaluateFlags extends TrainingFlags {
  folds?: number;
  json?: boolean;
}

export function addEvaluateCommand(program: Command): void {
  const command = program
    .command('evaluate')
    .description(
      'measure a model on labelled turns; with --folds, --recipe or --adapt, cross-validate training',
    )
    .option('--folds <count>', 'how many folds to cross-validate in (default: 5)', wholeNumberFrom(2))
    .option('--json', 'print one line of JSON');
  addTrainingOptions(command).action(async (manifests: string[], flags: EvaluateFlags) => {
    await (await import('../run-training.js')).runEvaluate(manifests, flags);
  });
}
