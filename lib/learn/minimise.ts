import { addScaled, dot } from './rows.js';

/** Returns the value at `point`, and writes the gradient there into `gradient`, which arrives zeroed. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

interface Step {
  moved: Float64Array;
  gradientChange: Float64Array;
  curvature: number;
}

const REMEMBERED_STEPS = 10;
const SMALLEST_STEP = 1e-10;
/** The search ends when a step lowers the value by a smaller share than this. */
const TOLERANCE = 1e-7;

/** The minimum of a smooth convex function, by L-BFGS with a backtracking line search. */
export function minimise(objective: Objective, start: Float64Array, iterations: number): Float64Array {
  const evaluate = (point: Float64Array) => {
    const gradient = new Float64Array(point.length);
    return { point, gradient, value: objective(point, gradient) };
  };
  const steps: Step[] = [];
  let here = evaluate(start);
  for (let round = 0; round < iterations; round++) {
    const uphill = newtonDirection(here.gradient, steps);
    const slope = dot(uphill, here.gradient);
    if (!(slope > 0)) break;

    let next = here;
    // Armijo's rule: halve the step until it gains a fair part of what the slope promised.
    for (let size = 1; next === here && size > SMALLEST_STEP; size /= 2) {
      const tried = evaluate(plus(here.point, -size, uphill));
      if (tried.value <= here.value - 1e-4 * size * slope) next = tried;
    }
    const moved = plus(next.point, -1, here.point);
    const gradientChange = plus(next.gradient, -1, here.gradient);
    const curvature = dot(moved, gradientChange);
    if (curvature > 0) steps.push({ moved, gradientChange, curvature });
    if (steps.length > REMEMBERED_STEPS) steps.shift();

    const gain = here.value - next.value;
    here = next;
    if (gain <= TOLERANCE * Math.abs(here.value)) break;
  }
  return here.point;
}

/** The gradient times the inverse Hessian that the remembered steps imply. */
function newtonDirection(gradient: Float64Array, steps: Step[]): Float64Array {
  const direction = gradient.slice();
  const shares: number[] = [];
  for (let i = steps.length - 1; i >= 0; i--) {
    shares[i] = dot(steps[i].moved, direction) / steps[i].curvature;
    addScaled(direction, -shares[i], steps[i].gradientChange);
  }
  const last = steps.at(-1);
  const scale = last
    ? last.curvature / dot(last.gradientChange, last.gradientChange)
    : 1 / Math.sqrt(dot(gradient, gradient));
  for (let j = 0; j < direction.length; j++) direction[j] *= scale;
  steps.forEach(({ moved, gradientChange, curvature }, i) => {
    addScaled(direction, shares[i] - dot(gradientChange, direction) / curvature, moved);
  });
  return direction;
}

function plus(base: Float64Array, scale: number, other: Float64Array): Float64Array {
  const result = base.slice();
  addScaled(result, scale, other);
  return result;
}
