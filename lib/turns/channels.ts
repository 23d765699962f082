import { findEcho, type Line } from './echo.js';
import { peakOf, quantile, type Run, subtractRuns, totalFrames, uniteRuns } from './runs.js';
import { withoutRustles } from './rustles.js';
import { findBursts, usualPeakOf } from './speech.js';
import { buildTurns } from './turns.js';

/** A channel of the recording, with only the sound that is its own. */
export interface Channel extends Line {
  index: number;
  turns: Run[];
}

/** A channel this far under another holds nothing but the recorder's own noise. */
const SILENT_UNDER_DB = 48;
const COPY_TOLERANCE_DB = 6;

export function channelName(index: number, channelCount: number): string {
  return channelCount === 2 ? ['left', 'right'][index] : `channel-${index + 1}`;
}

/** The channels without each other's echo. Mono that was copied into every channel comes back as one. */
export function separateChannels(levelsByChannel: Float32Array[]): Channel[] {
  const all = levelsByChannel.map((levels, index) => {
    const bursts = findBursts(levels);
    return { index, levels, bursts, peak: usualPeakOf(levels, bursts) };
  });
  const loudest = all.reduce((a, b) => (b.peak > a.peak + 1 ? b : a));
  const lines = all.every((line) => line === loudest || isCopy(line, loudest)) ? [loudest] : all;
  return lines.map((line) => {
    const { index, levels, peak } = line;
    const echo = uniteRuns(lines.map((other) => (other === line ? [] : findEcho(line, other))));
    const own = peak < loudest.peak - SILENT_UNDER_DB ? [] : subtractRuns(line.bursts, echo);
    const bursts = withoutRustles(own, levels, peak);
    return { index, levels, bursts, turns: buildTurns(bursts, echo, levels) };
  });
}

/** Lossy coding changes the samples of a copy, and a mixer its gain, but neither changes its rise and fall. */
function isCopy(line: Line, original: Line): boolean {
  if (line.bursts.length === 0) return false;
  const bursts = uniteRuns([line.bursts, original.bursts]);
  const gaps = bursts.map((burst) => peakOf(original.levels, burst) - peakOf(line.levels, burst));
  const usualGap = quantile(gaps, 0.5);
  // A much fainter copy is crosstalk into a silent channel, and then the side that spoke is known.
  if (Math.abs(usualGap) > 2 * COPY_TOLERANCE_DB) return false;
  let differing = 0;
  const allowed = 0.01 * totalFrames(bursts);
  for (const burst of bursts) {
    const least = Math.max(peakOf(original.levels, burst), peakOf(line.levels, burst) + usualGap) - 12;
    for (let frame = burst.start; frame < burst.end; frame++) {
      const [a, b] = [original.levels[frame], line.levels[frame] + usualGap];
      if (Math.max(a, b) > least && Math.abs(a - b) > COPY_TOLERANCE_DB) differing++;
    }
    if (differing > allowed) return false;
  }
  return true;
}
