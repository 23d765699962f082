import { stereoCall } from './inputs.js';
import { analyze, type Bench, CLI, measure, scaling } from './measure.js';

export const bench: Bench = async ({ data }) => {
  const call = async (seconds: number) => [
    'taskset',
    '-c',
    '0,1',
    ...analyze('--engine', 'neural', await stereoCall(data, seconds)),
  ];
  // The download is no part of the time.
  measure([...CLI, 'networks'], 1);
  const [usual, tenfold] = scaling(
    'Neural engine: a five-minute stereo call with no transcript, on two cores',
    await call(300),
    await call(3000),
  );
  return [{ ...usual, target: '20 s, 1,500 MB' }, tenfold];
};
