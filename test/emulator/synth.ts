import { readFileSync } from 'node:fs';
import { App, Stack } from 'aws-cdk-lib';
import { Callmood, type CallmoodProps } from '../../cdk/index.js';
import { packagePath } from '../../lib/call/package-path.js';

export type PropsOf = CallmoodProps | ((stack: Stack) => CallmoodProps);

/** One stack of a user's own app, with the checkout's feature flags. */
export function callmoodApp(outdir: string, props: PropsOf = {}, stackName = 'Test') {
  const { context } = JSON.parse(readFileSync(packagePath('cdk.json'), 'utf8'));
  const app = new App({ outdir, context });
  const stack = new Stack(app, stackName);
  const callmood = new Callmood(stack, 'Calls', typeof props === 'function' ? props(stack) : props);
  return { app, stack, callmood };
}
