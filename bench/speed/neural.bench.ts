import { channelsOf, looped } from './inputs.js';
import { type Bench, CLI, describeUsage, measure } from './measure.js';

export const bench: Bench = async ({ data }) => {
  const stereo = await channelsOf(data, 'auto-repair-stereo.wav');
  const analyze = (name: string, seconds: number, runs: number) =>
    measure(
      [
        'taskset',
        '-c',
        '0,1',
        ...CLI,
        'analyze',
        '--json',
        '--engine',
        'neural',
        looped(name, [stereo], seconds),
      ],
      runs,
    );
  // The download is no part of the time.
  measure([...CLI, 'networks'], 1);
  const usual = analyze('five-minutes.wav', 300, 3);
  const tenfold = analyze('fifty-minutes.wav', 3000, 1);
  return [
    {
      path: 'Neural engine: a five-minute stereo call with no transcript, on two cores',
      measured: describeUsage(usual),
      target: '20 s, 1,500 MB',
    },
    {
      path: '… ten times that',
      measured: `${describeUsage(tenfold)}, ${(tenfold.wallSeconds / usual.wallSeconds).toFixed(1)}× the time`,
      target: '11×',
    },
  ];
};
