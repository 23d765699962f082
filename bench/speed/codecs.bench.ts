import { join } from 'node:path';
import { fileSource } from '../../lib/audio/bytes.js';
import { openRecording } from '../../lib/audio/open.js';
import { SAMPLE_RATE_HZ } from '../../lib/call/recording.js';
import { ENCODINGS, encodeCall } from '../encodings.js';
import { type Bench, benchFolder, duration, median, type Row } from './measure.js';

const RUNS = 5;

/** One first pass, from the file to 8 kHz samples. */
async function decodeOnce(paths: string[]) {
  const [cpuBefore, startedMs] = [process.cpuUsage(), performance.now()];
  const recording = await openRecording(await Promise.all(paths.map(fileSource)));
  let frames = 0;
  for await (const block of recording.blocks()) frames += block[0].length;
  const { user, system } = process.cpuUsage(cpuBefore);
  return {
    audioSeconds: frames / SAMPLE_RATE_HZ,
    cpuSeconds: (user + system) / 1e6,
    wallSeconds: (performance.now() - startedMs) / 1000,
  };
}

export const bench: Bench = async ({ data }) => {
  const rows: Row[] = [];
  for (const encoding of ENCODINGS) {
    const paths = encodeCall(
      join(data, 'calls', 'auto-repair-stereo.wav'),
      encoding,
      benchFolder('formats/auto-repair-stereo'),
    );
    const runs = [];
    for (let run = 0; run < RUNS; run++) runs.push(await decodeOnce(paths));
    // Our own CPU time leaves out ffmpeg's.
    const isOurs = !encoding.name.includes('ffmpeg');
    const seconds = median(runs.map((run) => (isOurs ? run.cpuSeconds : run.wallSeconds)));
    const speed = Number((runs[0].audioSeconds / seconds).toPrecision(2)).toLocaleString('en');
    rows.push({
      path: `Decoding a four-minute stereo call: ${encoding.name}`,
      measured: `${duration(seconds)}${isOurs ? ' CPU' : ''}, ${speed} times real time`,
    });
  }
  return rows;
};
