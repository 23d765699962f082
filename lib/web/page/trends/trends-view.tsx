import type { Trends } from '../../reports/trends.js';
import { useResource } from '../api.js';
import { count, dayOf, midnightMs, number, percent } from '../format.js';
import { linkWith } from '../route.js';
import { Empty, Waiting } from '../states.js';
import type { ViewProps } from '../status.js';
import { useTitle } from '../title.js';
import { Phrases, Prompts } from './causes.js';
import { PeriodChart } from './period-chart.js';
import { byDay, byHour } from './periods.js';

const RANGES = [
  [7, '7 days'],
  [30, '30 days'],
  [0, 'All'],
] as const;

export function TrendsView({ status, params }: ViewProps) {
  const days = RANGES.find(([each]) => each === Number(params.get('days')))?.[0] ?? 0;
  const query = days > 0 ? `?fromMs=${midnightMs(dayOf(Date.now()), 1 - days)}` : '';
  const { data: trends, error } = useResource<Trends>(`trends${query}`, status.revision);
  useTitle('Trends');
  if (!trends) return <Waiting error={error} />;

  const { slots, undated } = trends;
  const [calls, angry] = [1, 2].map((column) => slots.reduce((sum, slot) => sum + slot[column], 0));
  return (
    <>
      <div class="heading">
        <div>
          <h1>Trends</h1>
          <p>
            {count(calls, 'analysed call')}
            {calls > 0 && `, ${number(angry)} angry (${percent(angry / calls)})`}.
            {undated > 0 &&
              ` ${count(undated, 'call')} with no stated time ${undated > 1 ? 'are' : 'is'} placed by when the file was saved.`}
          </p>
        </div>
        <nav class="segments" aria-label="Period">
          {RANGES.map(([each, name]) => (
            <a key={each} href={linkWith({ days: String(each || '') })} aria-current={each === days}>
              {name}
            </a>
          ))}
        </nav>
      </div>
      {calls === 0 ? (
        <div class="card">
          <Empty icon="help" title="No analysed calls in this period">
            <p>Trends appear once calls are analysed.</p>
          </Empty>
        </div>
      ) : (
        <div class="panels">
          <PeriodChart title="By day" periods={byDay(slots)} />
          <PeriodChart title="By hour" periods={byHour(slots)} />
          <Prompts prompts={trends.prompts} />
          <Phrases phrases={trends.phrases} />
        </div>
      )}
    </>
  );
}
