import { App, Stack } from 'aws-cdk-lib';
import { Callmood, type CallmoodProps } from '../../cdk/index.js';

export type PropsOf = CallmoodProps | ((stack: Stack) => CallmoodProps);

export const STACK_NAME = 'Test';

/** A user's own app, with one stack. */
export function callmoodApp(outdir: string, props: PropsOf, context?: Record<string, unknown>): App {
  const app = new App({ outdir, context });
  const stack = new Stack(app, STACK_NAME);
  new Callmood(stack, 'Calls', typeof props === 'function' ? props(stack) : props);
  return app;
}
