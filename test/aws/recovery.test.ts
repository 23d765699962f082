import { describe, expect, it } from 'vitest';
import { ANGRY, analyzedLocally, listed, storedCall, upload, withTranscript } from '../emulator/calls.js';
import { stackForTests } from './local-stack-hooks.js';

const stack = await stackForTests();
const { client, metricSum } = stack;

const angryCall = (stem) => stack.analyzed(withTranscript(stem, ANGRY));

describe('a passing fault', () => {
  it.each([
    ['intake', 'dynamodb:PutItem', 'crash-after', 1],
    ['intake', 'states:StartExecution', 'refuse', 3],
    ['plan', 's3:GetObject', 'throttle', 4],
    ['voice', 'lambda:Invoke', 'throttle', 20],
    ['words', 's3:PutObject', 'crash-before', 1],
    ['decide', 'dynamodb:PutItem', 'crash-after', 2],
    ['decide', 'sns:Publish', 'crash-before', 1],
    ['decide', 's3:DeleteObject', 'crash-after', 1],
  ])('in %s at %s (%s) costs neither the result nor the alert', async (step, action, fault, times) => {
    const stem = `${step}-${action}`;
    const injected = stack.inject(step, action, fault, times);
    const { result } = await angryCall(stem);
    expect(injected.count).toBeGreaterThanOrEqual(times);
    expect(result).toEqual(await analyzedLocally(withTranscript(stem, ANGRY)));
    expect(stack.alertsOf(`${stem}.wav`)).toHaveLength(1);
  });

  it('just after publishing repeats the alert under the same id', async () => {
    stack.inject('decide', 'sns:Publish', 'crash-after');
    const { record } = await angryCall('twice');
    expect(stack.alertsOf('twice.wav').map(({ id }) => id)).toEqual([record.id, record.id]);
  });
});

describe('a lasting fault', () => {
  it('in a step gives a failed call with its reason, which a retry mends', async () => {
    const failures = metricSum('CallsFailed');
    stack.inject('voice', 's3:PutObject', 'refuse', Infinity);
    const { record, result } = await angryCall('lasting');
    expect(result).toMatchObject({ status: 'failed', error: expect.stringContaining('InjectedFault') });
    expect(stack.executionsOf(record.id)[0].status).toBe('FAILED');
    expect(metricSum('CallsFailed')).toBe(failures + 1);

    stack.faults.of = () => undefined;
    await client.reanalyze(record.id);
    await stack.settle();
    expect((await client.getCall(record.id)).record.status).toBe('analyzed');
    expect(stack.alertsOf('lasting.wav')).toHaveLength(1);
  });

  it('in publishing leaves the alert to the sweep', async () => {
    stack.inject('decide', 'sns:Publish', 'refuse', Infinity);
    expect((await angryCall('unsent')).record).toMatchObject({ status: 'analyzed', alertedAt: null });
    await stack.sweep(1);
    expect(stack.alertsOf('unsent.wav')).toHaveLength(0);
    await stack.sweep(15);
    await stack.sweep(30);
    expect(stack.alertsOf('unsent.wav')).toHaveLength(1);
  });

  it('in recording the failure is made good by the event of the ending', async () => {
    stack.faults.of = ({ step }) => (step === 'plan' || step === 'fail' ? 'refuse' : undefined);
    expect((await angryCall('unrecorded')).result.error).toMatch(/ended without storing/);
  });

  it.each([
    ['states:StartExecution', 'unstarted'],
    ['lambda:Invoke', 'undelivered'],
  ])("at the intake's %s ends, by way of the dead letters, in a failed call", async (action, stem) => {
    stack.inject('intake', action, 'refuse', Infinity);
    await upload(stack, withTranscript(stem, ANGRY));
    await stack.settle();
    expect(await stack.sweep(0)).not.toHaveProperty('error');
    expect((await storedCall(stack, `${stem}.wav`)).result.error).toMatch(/could not be started/);
  });
});

describe('an execution that is ended from outside', () => {
  it.each([
    ['ABORTED', true, /was stopped/],
    ['TIMED_OUT', true, /ran out of time/],
    ['TIMED_OUT', false, /ran out of time/],
  ])('as %s (announced: %s) gives a failed call', async (status, isAnnounced, reason) => {
    const key = `${status}-${isAnnounced}.vtt`;

    await upload(stack, { [key]: ANGRY.vtt });
    const { id } = await stack.startUpTo('plan', key);
    stack.executionsOf(id)[0].end(status, isAnnounced);
    await stack.settle();
    if (!isAnnounced) {
      expect((await listed(client.pendingCalls())).map((call) => call.id)).toEqual([id]);
      await stack.sweep(15);
      expect(metricSum('OldestPendingSeconds')).toBeGreaterThanOrEqual(900);
    }
    expect((await client.getCall(id)).result).toMatchObject({
      status: 'failed',
      error: expect.stringMatching(reason),
    });
  });
});

it('leaves nothing behind of a call that is deleted in the middle of its analysis', async () => {
  await upload(stack, withTranscript('deleted', ANGRY));
  const { id, goOn } = await stack.startUpTo('decide', 'deleted.wav');
  await client.deleteCall(id, 'ours');
  goOn();
  await stack.settle();
  expect(await client.getCall(id)).toBeNull();
  expect(stack.alertsOf('deleted.wav')).toEqual([]);
});
