import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../lib/learn/random.js';
import { callmood, folderWith, vttOf } from './run.js';

const PLANTED = 'Your request cannot be completed by phone.';
const PROMPTS = [
  'Please say what you are calling about.',
  'Is that for your home or your mobile?',
  'Would you like a text with the details?',
  PLANTED,
];
const CALM = ['It is about my bill.', 'For my mobile.', 'Yes please.', 'I would like to check my balance.'];
const ANGRY = [
  'This is ridiculous, get me a manager right now.',
  'I am furious, this useless service is a disgrace.',
];

function dialogue(random) {
  return Array.from({ length: 6 }).flatMap(() => {
    const prompt = pick(PROMPTS, random);
    const isAngry = random() < (prompt === PLANTED ? 0.4 : 0.05);
    return [
      ['Agent', prompt],
      ['Customer', pick(isAngry ? ANGRY : CALM, random)],
    ];
  });
}

test('a prompt planted before anger comes first, ahead of one that angered its only hearer', () => {
  const random = seededRandom(1);
  const calls = Array.from({ length: 60 }, (_, call) => [`call-${call}.vtt`, vttOf(dialogue(random))]);
  const folder = folderWith({
    ...Object.fromEntries(calls),
    'rare.vtt': vttOf([
      ['Agent', 'Season greetings.'],
      ['Customer', ANGRY[0]],
    ]),
  });

  const [first] = callmood('prompts', folder, '--json').lines();
  expect(first.prompt).toBe(PLANTED);
  expect(first.interval[0]).toBeGreaterThan(0.15);
  expect(callmood('prompts', folder).stdout.split('\n')[1]).toContain(PLANTED);
});
