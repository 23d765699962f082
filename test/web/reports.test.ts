import { describe, expect, test } from 'vitest';
import { findAlert } from '../../lib/decision/alert.js';
import { promptsOfCall, rankPrompts } from '../../lib/decision/prompts.js';
import { digestOf } from '../../lib/web/digest.js';
import { byDay, byHour } from '../../lib/web/page/trends/periods.js';
import { queueOf } from '../../lib/web/reports/queue.js';
import { trendsOf } from '../../lib/web/reports/trends.js';
import { tuningOf } from '../../lib/web/reports/tuning.js';
import { NO_REVIEW, relabel } from '../../lib/web/review.js';
import { CALM, DELIGHTED, FURIOUS, IRRITATED, scriptedResult } from './scripted-calls.js';

const at = (local) => new Date(local).getTime();

function digest(
  id,
  script,
  { time = '2026-03-02T10:00', customer = 'right', labels = {}, reviewed = false } = {},
) {
  const result = scriptedResult(id, script, customer);
  const review = Object.entries(labels).reduce(
    (last, [index, label]) => relabel(last, result.turns, result.turns[index], label),
    { ...NO_REVIEW, reviewed },
  );
  return digestOf(id, result, review, at(time));
}

describe('the queue', () => {
  const calls = [
    digest('calm', CALM, { reviewed: true }),
    digest('delighted', DELIGHTED, { time: '2026-03-03T00:00' }),
    digest('unknown', FURIOUS, { customer: null }),
    digest('irritated', IRRITATED),
    digest('furious', FURIOUS),
  ];
  const ids = (query, sensitivity = 0.5) =>
    queueOf(calls, { status: 'all', page: 1, ...query }, sensitivity).rows.map((row) => row.id);

  test('puts alerts first, then calls that need help, then the rest', () => {
    expect(ids({})).toEqual(['furious', 'unknown', 'irritated', 'delighted', 'calm']);
    expect(ids({}, 0.9).slice(0, 3)).toEqual(['furious', 'irritated', 'unknown']);
  });

  test.each([
    [{ status: 'alert' }, ['furious']],
    [{ status: 'reviewed' }, ['calm']],
    [{ status: 'needs-role' }, ['unknown']],
    [{ emotion: 'happy' }, ['delighted']],
    [{ fromMs: at('2026-03-03T00:00') }, ['delighted']],
    [
      { toMs: at('2026-03-03T00:00'), status: 'open', words: 'ridiculous' },
      ['furious', 'unknown', 'irritated'],
    ],
  ])('filters by %j', (query, expected) => expect(ids(query)).toEqual(expected));

  test('shows every call once over its pages, and the last page for one past the end', () => {
    const many = Array.from({ length: 120 }, (_, index) => digest(`call${index}`, CALM));
    const pages = [1, 2, 3, 9].map((page) => queueOf(many, { status: 'all', page }, 0.5));
    expect(new Set(pages.slice(0, 3).flatMap(({ rows }) => rows.map((row) => row.id))).size).toBe(120);
    expect(pages[3]).toEqual(pages[2]);
  });

  test("draws the customer's turns in the strip, as corrected", () => {
    expect(digest('a', FURIOUS).listing.strip).toBe('    nnnn    aaaa    nnnn    aaaa');
    expect(digest('a', FURIOUS, { labels: { 3: 'happy', 7: 'garbage' } }).listing.strip.trim()).toBe(
      'nnnn    hhhh    nnnn',
    );
  });
});

describe('tuning', () => {
  test('counts at every step the calls that a new analysis would alert on', () => {
    const scripts = Array.from({ length: 40 }, (_, index) => [
      ['Hello.', 'Hm.', 'anger', index / 40],
      ...CALM,
    ]);
    const { steps } = tuningOf(scripts.map((script) => digest('a', script)));
    for (const { sensitivity, alerts } of steps) {
      expect(alerts).toBe(
        scripts.filter((script) => findAlert(scriptedResult('a', script).turns, sensitivity)).length,
      );
    }
    expect(steps[100].alerts).toBeGreaterThan(30);
  });

  test('judges only corrected calls, by whether an angry turn remains', () => {
    const tuning = tuningOf([
      digest('confirmed', FURIOUS, { labels: { 3: 'anger' } }),
      digest('denied', FURIOUS, { labels: { 3: 'neutral', 7: 'neutral' } }),
      digest('missed', CALM, { labels: { 1: 'anger' } }),
      digest('untouched', FURIOUS),
    ]);
    expect(tuning).toMatchObject({ analyzed: 4, angry: 2, calm: 1, corrections: 4 });
    expect(tuning.steps[50]).toEqual({ sensitivity: 0.5, alerts: 3, caught: 1, falseAlerts: 1 });
  });
});

describe('trends', () => {
  test('sums calls into local days and hours, with the empty days between', () => {
    const { slots } = trendsOf([
      digest('a', FURIOUS, { time: '2026-03-07T23:59' }),
      digest('b', CALM, { time: '2026-03-07T09:00' }),
      digest('c', CALM, { time: '2026-03-09T09:59' }),
      digest('d', FURIOUS, { customer: null }),
    ]);
    expect(byDay(slots).map(({ day, calls, angry }) => [day, calls, angry])).toEqual([
      ['2026-03-07', 2, 1],
      ['2026-03-08', 0, 0],
      ['2026-03-09', 1, 0],
    ]);
    expect(byHour(slots).filter(({ calls }) => calls)).toEqual([
      { label: '09:00', calls: 2, angry: 0 },
      { label: '23:00', calls: 1, angry: 1 },
    ]);
  });

  test('one very old call does not stretch the chart over years', () => {
    const { slots } = trendsOf([digest('a', CALM, { time: '2019-01-01T10:00' }), digest('b', CALM)]);
    expect(byDay(slots).map(({ day }) => day)).toEqual(['2019-01-01', '2026-03-02']);
  });

  test('counts a phrase once a call, and not in a turn that was corrected to calm', () => {
    const calls = [
      digest('a', [...FURIOUS, ...FURIOUS]),
      digest('b', IRRITATED),
      digest('c', IRRITATED, { labels: { 1: 'neutral' } }),
    ];
    expect(trendsOf(calls).phrases[0]).toEqual({
      phrase: 'ridiculous',
      calls: 2,
      examples: [
        { source: 'a', at: 6 },
        { source: 'b', at: 2 },
      ],
    });
  });

  test('ranks prompts as the prompts command does', () => {
    const scripts = [FURIOUS, IRRITATED, CALM, [['PLEASE hold', 'Fine.']]].flatMap((script) => [
      script,
      script,
    ]);
    const expected = rankPrompts(
      scripts.map((script, index) => ({
        source: `${index}`,
        plays: promptsOfCall(scriptedResult('', script).turns),
      })),
    ).filter(({ angerFollowed }) => angerFollowed > 0);
    const { prompts } = trendsOf(scripts.map((script, index) => digest(`${index}`, script)));
    expect(prompts).toMatchObject(expected);
    expect(prompts[0]).toMatchObject({ prompt: 'Please hold.', played: 6, angerFollowed: 4, rare: false });
  });
});
