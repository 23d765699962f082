/** Frames from `start` up to `end`. Lists of runs are in order and do not overlap. */
export interface Run {
  start: number;
  end: number;
}

export function totalFrames(runs: Run[]): number {
  return runs.reduce((sum, { start, end }) => sum + end - start, 0);
}

/** The runs of frames at which `mask` is not zero. */
export function runsOf(mask: Uint8Array): Run[] {
  const runs: Run[] = [];
  for (let start = mask.indexOf(1); start >= 0; ) {
    const next = mask.indexOf(0, start);
    runs.push({ start, end: next < 0 ? mask.length : next });
    start = next < 0 ? -1 : mask.indexOf(1, next);
  }
  return runs;
}

export function maskOf(runs: Run[], frameCount: number): Uint8Array {
  const mask = new Uint8Array(frameCount);
  for (const { start, end } of runs) mask.fill(1, start, end);
  return mask;
}

/** Joins runs, sorted by their start, that overlap or are at most `maxGap` frames apart. */
export function joinRuns(runs: Run[], maxGap: number): Run[] {
  const joined: Run[] = [];
  for (const { start, end } of runs) {
    const last = joined.at(-1);
    if (last && start - last.end <= maxGap) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

/** The frames that are in both lists. */
export function intersectRuns(left: Run[], right: Run[]): Run[] {
  const shared: Run[] = [];
  for (let l = 0, r = 0; l < left.length && r < right.length; ) {
    const start = Math.max(left[l].start, right[r].start);
    const end = Math.min(left[l].end, right[r].end);
    if (start < end) shared.push({ start, end });
    if (left[l].end < right[r].end) l++;
    else r++;
  }
  return shared;
}

export function subtractRuns(runs: Run[], removed: Run[]): Run[] {
  const gaps = [...removed, { start: Number.MAX_SAFE_INTEGER }].map(({ start }, index) => ({
    start: removed[index - 1]?.end ?? 0,
    end: start,
  }));
  return intersectRuns(runs, gaps);
}

/** The frames that are in any of the lists. */
export function uniteRuns(lists: Run[][]): Run[] {
  return joinRuns(
    lists.flat().sort((a, b) => a.start - b.start),
    0,
  );
}

export function peakOf(levels: Float32Array, { start, end }: Run): number {
  let peak = Number.NEGATIVE_INFINITY;
  for (let frame = start; frame < end; frame++) if (levels[frame] > peak) peak = levels[frame];
  return peak;
}

export function quantile(values: ArrayLike<number>, share: number): number {
  return Float32Array.from(values).sort()[Math.floor(share * (values.length - 1))];
}
