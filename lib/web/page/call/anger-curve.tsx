import type { Turn } from '../../../call/result.js';
import type { Stretch } from './waves.js';

const WIDTH = 1000;

/** The probability of anger, level through each customer turn and easing to the next. */
export function AngerCurve({ turns, stretch }: { turns: Turn[]; stretch: Stretch }) {
  const xOf = (seconds: number) =>
    ((WIDTH * (seconds - stretch.start)) / (stretch.end - stretch.start)).toFixed(1);
  const scored = turns.flatMap(({ start, end, scores }) =>
    scores ? { start, end, y: 96 - 90 * scores.anger } : [],
  );
  const line = scored
    .map(({ start, end, y }, index) => {
      const before = scored[index - 1];
      if (!before) return `M${xOf(start)} ${y}H${xOf(end)}`;
      const middle = xOf((before.end + start) / 2);
      return `C${middle} ${before.y} ${middle} ${y} ${xOf(start)} ${y}H${xOf(end)}`;
    })
    .join('');
  return (
    <svg
      class="curve"
      viewBox={`0 0 ${WIDTH} 100`}
      preserveAspectRatio="none"
      role="img"
      aria-label="Anger over the call"
    >
      <path class="grid" d={`M0 51H${WIDTH}`} />
      {line && <path class="area" d={`${line}V100H${xOf(scored[0].start)}z`} />}
      <path class="line" d={line} />
    </svg>
  );
}
