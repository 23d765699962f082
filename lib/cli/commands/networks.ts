import type { Command } from 'commander';
import { engineOptionsOf, networksOption } from '../options.js';

export function addNetworksCommand(program: Command): void {
  program
    .command('networks')
    .description("download the neural engine's networks now, and print their folder")
    .addOption(networksOption())
    .action(async (flags) => {
      const { showProgress } = await import('../terminal.js');
      const { prepareNetworks } = await import('../../neural/networks.js');
      console.log(await prepareNetworks({ ...engineOptionsOf(flags), onProgress: showProgress }));
    });
}
