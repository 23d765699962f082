/** All in per cent, or points. */
export interface Target {
  /** The tests that it applies to. The first target that matches is used. */
  test: RegExp;
  peer?: string;
  atLeast?: number;
  atMost?: number;
}

export const LIGHT_TARGETS: Target[] = [
  { test: /^Everyday orders/, peer: '18', atMost: 2 },
  { test: /^Routine bank call/, atMost: 0 },
  { test: /^Alerts on calm calls/, atMost: 2 },
  { test: /^Alerts on furious calls/, atLeast: 70 },
  { test: /^CREMA-D, lone clips, UAR$/, peer: '76.4', atLeast: 78 },
  { test: /^CREMA-D, composed calls( as audio)?, UAR$/, atLeast: 83 },
  { test: /^RAVDESS, lone clips, UAR$/, peer: '57.6', atLeast: 60 },
  { test: /^RAVDESS, composed calls( as audio)?, UAR$/, peer: '63.2', atLeast: 72 },
  { test: /^UAR lost through/, atMost: 3 },
  { test: /^Final labels unchanged/, atLeast: 98 },
  { test: /^MAIA, UAR/, peer: '47.7', atLeast: 58 },
  { test: /^Airline tweets, UAR/, peer: '60.3', atLeast: 66 },
  { test: /^GoEmotions test, UAR/, peer: '66.5', atLeast: 70 },
  { test: /^Alerts on routine BConTrasT/, atMost: 1 },
  { test: /^Errors saved: .* with all the texts/, atLeast: 25 },
  { test: /gain from 3 predicted labels/, peer: '1–4', atLeast: 1 },
  { test: /^UAR lost against the whole call/, atMost: 4 },
  { test: /^Escalated by/, atLeast: 80 },
  { test: /^Calm calls escalated/, atMost: 2 },
  { test: /^Gross pitch errors$/, peer: '1.2', atMost: 2 },
  { test: /^Gross pitch errors through/, peer: '2.2', atMost: 3 },
  { test: /^Voicing errors$/, peer: '5.0' },
  { test: /^Voicing errors through/, peer: '9.0' },
  { test: /^Speech time right/, atLeast: 85 },
  { test: /^Labels kept in the worst format: real/, atLeast: 90 },
];
