// Deploys the stack to the emulator and keeps it running, to try `callmood stack` without an AWS account.
// Arguments are the app's context, as in `npm run emulator -- live=true language=en-GB`.
import { setTimeout as sleep } from 'node:timers/promises';
import { deployStack } from './deployed-stack.js';

const pairs = process.argv.slice(2).map((pair) => pair.split(/=(.*)/s).slice(0, 2));
const stack = await deployStack({ settleSeconds: '2', ...Object.fromEntries(pairs) });

console.log('# The stack is deployed. In another shell:');
for (const [name, value] of Object.entries(stack.env)) console.log(`export ${name}='${value}'`);
console.log('npx callmood stack upload examples/billing-call.*');

const stopped = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopped.abort());
while (!stopped.signal.aborted) {
  if (!(await stack.queue.deliver().catch(() => false))) await sleep(500);
}
await stack.stop();
