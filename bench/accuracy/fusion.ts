import { fuseStreams } from '../../lib/decision/fusion.js';
import { pick, seededRandom } from '../../lib/learn/random.js';
import { scoreExampleWords } from '../../lib/training/evidence.js';
import { groupBy } from '../../lib/training/folds.js';
import { likeliest } from '../../lib/training/report.js';
import { type Contender, forEachStranger } from './contender.js';
import { type Figures, resampled, uarBy } from './figure.js';
import { CORPORA, type Corpus } from './speech.js';
import { readTexts, TEXT_SET_NAMES, type TextSet } from './texts.js';
import { voiceTurns } from './voice.js';

type FusedTurn = Awaited<ReturnType<typeof fusedTurns>>[number][number];

/** By speaker, the turns of composed calls, each given a random text of its own emotion. */
async function fusedTurns(contender: Contender, corpus: Corpus, set: TextSet) {
  const { model, engine } = await contender.system();
  const texts = await readTexts(contender.dataDirectory, set);
  const evidence = await scoreExampleWords(model.words, texts, engine.hearing);
  const textsByLabel = new Map(groupBy(texts, ({ label }) => label).map((same) => [same[0].label, same]));
  const random = seededRandom(1);
  return forEachStranger(contender, corpus, async (one) =>
    (await voiceTurns(one, one.calls('mixed'))).map(({ label, voice }) => {
      const heard = voice?.scores ?? null;
      const read = evidence.get(pick(textsByLabel.get(label) ?? [], random))?.scores ?? null;
      const both = fuseStreams(heard, read, model.decision.fusion)?.scores;
      return { label, voice: likeliest(heard), words: likeliest(read), both: likeliest(both) };
    }),
  );
}

function errorsSaved(turns: FusedTurn[]): number {
  const better = Math.max(uarBy(turns, 'voice'), uarBy(turns, 'words'));
  return 1 - (1 - uarBy(turns, 'both')) / (1 - better);
}

export async function measureFusion(contender: Contender): Promise<Figures> {
  const figures: Figures = {};
  for (const corpus of CORPORA) {
    const bySet = [];
    for (const set of TEXT_SET_NAMES) bySet.push(await fusedTurns(contender, corpus, set));
    const pooled = groupBy(
      bySet.flatMap((speakers) =>
        speakers.flatMap((turns, speaker) => turns.map((turn) => ({ ...turn, speaker }))),
      ),
      ({ speaker }) => speaker,
    );
    figures[`Both streams, UAR: ${corpus} with all the texts`] = resampled(pooled, (all) =>
      uarBy(all, 'both'),
    );
    figures[`Errors saved: ${corpus} with all the texts`] = resampled(pooled, errorsSaved);
    for (const [index, set] of TEXT_SET_NAMES.entries()) {
      figures[`Errors saved: ${corpus} with ${set} alone`] = resampled(bySet[index], errorsSaved);
    }
  }
  return figures;
}
