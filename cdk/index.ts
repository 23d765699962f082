export { Callmood } from './callmood.js';
export type { CallmoodMetrics } from './metrics.js';
export type { AlarmThresholds, CallmoodProps } from './props.js';
