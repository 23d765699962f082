import { decideTurn } from '../../lib/decision/turns.js';
import type { Clip } from '../../lib/training/clips.js';
import { scoreCaller } from '../../lib/training/evidence.js';
import { angerMacroF1, angerOutcome } from '../../lib/training/judge.js';
import type { Example } from '../../lib/training/manifest.js';
import { likeliest } from '../../lib/training/report.js';
import { readVotes } from '../../scripts/model/voice.js';
import { type Contender, forEachStranger, type LineName, type Stranger } from './contender.js';
import { type Figures, resampled, shareBySpeaker, uarBy, uarOf } from './figure.js';
import { CORPORA } from './speech.js';

const SETTINGS = {
  'lone clips': (stranger: Stranger) => stranger.clips.map((clip) => [clip]),
  'composed calls': (stranger: Stranger) => stranger.calls('mixed'),
};

/** The voice's evidence for every turn of some calls, each turn being one clip. */
export async function voiceTurns(stranger: Stranger, calls: Clip[][], line: LineName = 'clean') {
  const readings = await stranger.readings(line);
  return calls.flatMap((call) => {
    const own = call.map(({ example }) => readings.get(example));
    return scoreCaller(stranger.model.voice, own).map((voice, index) => ({
      label: call[index].example.label,
      voice,
      predicted: likeliest(voice?.scores),
    }));
  });
}

export async function measureVoiceStream(contender: Contender): Promise<Figures> {
  const figures: Figures = {};
  for (const corpus of CORPORA) {
    for (const [setting, callsOf] of Object.entries(SETTINGS)) {
      const turns = await forEachStranger(contender, corpus, (one) => voiceTurns(one, callsOf(one)));
      // That recipe knows no happy class.
      if (contender.recipe !== 'anger-history')
        figures[`${corpus}, ${setting}, UAR`] = resampled(turns, uarOf);
      if (setting !== 'lone clips') continue;
      figures[`${corpus}, lone clips, anger against the rest, macro-F1`] = resampled(turns, (all) =>
        angerMacroF1(all.map(({ label, predicted }) => angerOutcome(label, predicted))),
      );
    }
  }
  const votes = await readVotes(contender.dataDirectory);
  const wasHeard = ({ audio }: Example) => (votes.get(audio?.path ?? '')?.anger ?? 0) > 0.5;
  const kinds: Record<string, (example: Example) => boolean> = {
    'anger that most listeners heard': (one) => one.label === 'anger' && wasHeard(one),
    'anger that most listeners missed': (one) => one.label === 'anger' && !wasHeard(one),
    happiness: ({ label }) => label === 'happy',
    'sadness, fear and disgust': ({ label }) => label === 'other',
  };
  for (const [name, isOfKind] of Object.entries(kinds)) {
    const angry = await forEachStranger(contender, 'CREMA-D', async (one) => {
      const calls = SETTINGS['lone clips'](one).filter(([{ example }]) => isOfKind(example));
      return (await voiceTurns(one, calls)).map(
        ({ voice }) => decideTurn(one.model.decision, { voice, words: null }, []).emotion === 'anger',
      );
    });
    figures[`Finally labelled anger: CREMA-D’s ${name}`] = shareBySpeaker(angry);
  }
  return figures;
}

export async function measureLines(contender: Contender): Promise<Figures> {
  const figures: Figures = {};
  for (const line of ['noisy band', 'GSM'] as const) {
    for (const corpus of CORPORA) {
      for (const [setting, callsOf] of Object.entries(SETTINGS)) {
        const turns = await forEachStranger(contender, corpus, async (one) => {
          const through = await voiceTurns(one, callsOf(one), line);
          const clean = await voiceTurns(one, callsOf(one));
          return clean.map((turn, index) => ({ ...turn, through: through[index].predicted }));
        });
        const lost = resampled(turns, (all) => uarOf(all) - uarBy(all, 'through'));
        figures[`UAR lost through ${line}: ${corpus}, ${setting}`] = lost;
      }
    }
  }
  return figures;
}
