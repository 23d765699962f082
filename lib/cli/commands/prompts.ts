import type { Command } from 'commander';
import { type AnalysisFlags, addAnalysisOptions } from '../options.js';

export interface PromptsFlags extends AnalysisFlags {
  json?: boolean;
  top: number;
}

export function addPromptsCommand(program: Command): void {
  const command = program
    .command('prompts')
    .description('rank the system prompts that come just before anger begins')
    .argument('<paths...>', 'recordings with transcripts, transcripts or folders')
    .option('--top <count>', 'how many prompts to show', Number, 20)
    .option('--json', 'print one line of JSON a prompt');
  addAnalysisOptions(command).action(async (paths: string[], flags: PromptsFlags) => {
    await (await import('../run-prompts.js')).runPrompts(paths, flags);
  });
}
