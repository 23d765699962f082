import { clock } from '../../../call/clock.js';
import type { Example, Trends } from '../../reports/trends.js';
import { number, percent } from '../format.js';
import { Icon } from '../icons.js';
import { callLink } from '../route.js';

function Examples({ examples }: { examples: Example[] }) {
  return (
    <td class="examples">
      {examples.map(({ source, at }) => (
        <a key={`${source} ${at}`} href={callLink(source, at)}>
          <Icon name="play" />
          {clock(at)}
        </a>
      ))}
    </td>
  );
}

export function Phrases({ phrases }: Pick<Trends, 'phrases'>) {
  return (
    <section class="card panel wide" aria-label="Phrases behind anger">
      <h2>Phrases behind anger</h2>
      <p class="note">
        {phrases.length > 0
          ? 'What counted most in customers’ angry turns.'
          : 'No words counted towards anger in these calls.'}
      </p>
      {phrases.length > 0 && (
        <table class="figures causes">
          <thead>
            <tr>
              <th>Phrase</th>
              <th>Calls</th>
              <td class="plot" />
              <th class="examples">Examples</th>
            </tr>
          </thead>
          <tbody>
            {phrases.map(({ phrase, calls, examples }) => (
              <tr key={phrase}>
                <td dir="auto">{phrase}</td>
                <td data-name="calls">{number(calls)}</td>
                <td class="plot">
                  <span class="bar" style={{ width: percent(calls / phrases[0].calls) }} />
                </td>
                <Examples examples={examples} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

export function Prompts({ prompts }: Pick<Trends, 'prompts'>) {
  return (
    <section class="card panel wide" aria-label="Prompts before anger">
      <h2>Prompts before anger</h2>
      <p class="note">
        {prompts.length > 0
          ? 'What callers heard just before they became angry, ranked by the low end of the 95% interval.'
          : 'No prompt came just before anger. This needs a transcript of both sides.'}
      </p>
      {prompts.length > 0 && (
        <table class="figures causes">
          <thead>
            <tr>
              <th>Prompt</th>
              <th>Played</th>
              <th>Anger followed</th>
              <th>Interval</th>
              <td class="plot" />
              <th class="examples">Examples</th>
            </tr>
          </thead>
          <tbody>
            {prompts.map(({ prompt, played, angerFollowed, rate, interval: [low, high], rare, examples }) => (
              <tr key={prompt} class={rare ? 'rare' : ''}>
                <td dir="auto">
                  {prompt} {rare && <small>too few plays to tell</small>}
                </td>
                <td data-name="played">{number(played)}</td>
                <td data-name="anger followed">{`${number(angerFollowed)} (${percent(rate)})`}</td>
                <td data-name="interval">{`${Math.round(100 * low)}–${percent(high)}`}</td>
                <td class="plot">
                  <span class="interval">
                    <span style={{ left: percent(low), right: percent(1 - high) }} />
                    <i style={{ left: percent(rate) }} />
                  </span>
                </td>
                <Examples examples={examples} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
