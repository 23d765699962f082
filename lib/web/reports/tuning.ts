import { isAlarming } from '../../decision/alert.js';
import type { Digest } from '../digest.js';

const STEP_COUNT = 100;

export interface TuningStep {
  sensitivity: number;
  alerts: number;
  /** Corrected calls that would alert: those with an angry turn after correction, and those without. */
  caught: number;
  falseAlerts: number;
}

export interface Tuning {
  analyzed: number;
  angry: number;
  calm: number;
  corrections: number;
  /** Every position of the slider at once, so that moving it asks the server nothing. */
  steps: TuningStep[];
}

/** How many of the values, sorted from high to low, would alert. */
function alertsAmong(attentions: number[], sensitivity: number): number {
  const quiet = attentions.findIndex((attention) => !isAlarming(attention, sensitivity));
  return quiet < 0 ? attentions.length : quiet;
}

export function tuningOf(digests: Digest[]): Tuning {
  const analyzed = digests.filter(({ listing }) => listing.status === 'analyzed');
  const [all, angry, calm] = [
    analyzed,
    analyzed.filter(({ verdict }) => verdict === 'angry'),
    analyzed.filter(({ verdict }) => verdict === 'calm'),
  ].map((calls) => calls.map(({ listing }) => listing.attention).sort((a, b) => b - a));
  return {
    analyzed: all.length,
    angry: angry.length,
    calm: calm.length,
    corrections: analyzed.reduce((sum, { listing }) => sum + listing.corrections, 0),
    steps: Array.from({ length: STEP_COUNT + 1 }, (_, step) => step / STEP_COUNT).map((sensitivity) => ({
      sensitivity,
      alerts: alertsAmong(all, sensitivity),
      caught: alertsAmong(angry, sensitivity),
      falseAlerts: alertsAmong(calm, sensitivity),
    })),
  };
}
