import { clock } from '../../../call/clock.js';
import type { CallSummary } from '../../../call/result.js';
import { EMOTION_NAMES, percent } from '../format.js';

export function Facts({ summary }: { summary: CallSummary }) {
  const { peak, angryShare, quarters, ending, talkSeconds, silenceSeconds, interruptions } = summary;
  const facts = {
    Ended: EMOTION_NAMES[ending],
    'Angry turns': percent(angryShare),
    'Peak anger': peak ? `${percent(peak.anger)} at ${clock(peak.at)}` : '–',
    'Anger by quarter': quarters.map((anger) => (anger === null ? '–' : percent(anger))).join('\u2003'),
    'Talk, customer / agent': `${clock(talkSeconds.customer)} / ${clock(talkSeconds.agent)}`,
    'Cut in, customer / agent': `${interruptions.customer} / ${interruptions.agent}`,
    Silence: clock(silenceSeconds),
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
