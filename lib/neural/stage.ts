import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { ModelError } from '../call/errors.js';
import { packagePath } from '../call/package-path.js';
import { NETWORKS } from './catalogue.js';
import { INSTALL_ADVICE, RUNTIME_PACKAGE } from './runtime.js';

export interface StageOptions {
  architecture: 'arm64' | 'x64';
  /** Where the networks are kept on this machine, if not in the usual cache. */
  networks?: string;
}

/** The folder, inside a staged asset, to give to `loadNeuralEngine` as `networks`. */
export const STAGED_NETWORKS = 'networks';

function copyRuntime(target: string, architecture: string): void {
  let manifest: string;
  try {
    manifest = createRequire(packagePath('package.json')).resolve(`${RUNTIME_PACKAGE}/package.json`);
  } catch (cause) {
    throw new ModelError(INSTALL_ADVICE, { cause });
  }
  // Named one by one, since the package holds every platform's library, and perhaps CUDA's too.
  const binaries = ['libonnxruntime.so.1', 'onnxruntime_binding.node'].map((name) =>
    join('bin', 'napi-v6', 'linux', architecture, name),
  );
  for (const part of ['package.json', 'dist', ...binaries]) {
    cpSync(join(dirname(manifest), part), join(target, RUNTIME_PACKAGE, part), { recursive: true });
  }
  const common = join(dirname(createRequire(manifest).resolve('onnxruntime-common')), '..', '..');
  for (const part of ['package.json', join('dist', 'cjs')]) {
    cpSync(join(common, part), join(target, 'onnxruntime-common', part), { recursive: true });
  }
}

/** Adds the Linux runtime and the networks to a Lambda's folder, downloading the networks if need be. */
export function stageNeuralRuntime(assetDirectory: string, { architecture, networks }: StageOptions): void {
  copyRuntime(join(assetDirectory, 'node_modules'), architecture);
  // A CDK app cannot wait for a promise, but it can wait for a process.
  const command = [packagePath('dist', 'cli.js'), 'networks', ...(networks ? ['--networks', networks] : [])];
  const source = execFileSync(process.execPath, command, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  }).trim();
  for (const { folder } of NETWORKS) {
    cpSync(join(source, folder), join(assetDirectory, STAGED_NETWORKS, folder), { recursive: true });
  }
}
