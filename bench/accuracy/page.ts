import type { Section } from './sections.js';
import type { Table } from './table.js';

const OPENING = `# Accuracy

\`npm run accuracy\` writes this page from the shipped light model and the product's own code. Every figure is in
per cent or in points.

**The emotional speech is acted.** No set here has real calls with labelled turns, so nothing on this page shows how
much real anger is found. Real anger is quieter than an actor's. The everyday orders and the role-played bank call
test only for false anger. Measure on your own calls with [\`callmood evaluate\`](training.md).

**No figure comes from data that the model was trained on, but some of the data guided its design.** Expect those
figures to be a little worse on new speakers, and the counts of false anger most of all.

| Data | What it guided |
|---|---|
| CREMA-D's folds | The networks' training, the judge, and the alert rule |
| The bank call, the demonstration calls, the held-out orders, the FDA sentences, Asterisk's prompts | The [ceiling on anger](voice.md#the-ceiling), the high calm voices in training, and what enters the history. They were set to keep these quiet. |
| Hold music | How readily a long sound is called garbage |
| The real stereo calls | How faint and brief a sound must be to make no turn, which the figures on formats depend on |
| RAVDESS | It was in view while all of those were chosen, and its cheerful calls weighed on the ceiling. |
| The held-out texts | Their totals were seen several times while the words stream and the history were tuned on the other half. The held-out BConTrasT alerts were read, and led to one change in the lexicon. |`;

const METHOD = `## Method

| Term | Meaning |
|---|---|
| UAR | Mean recall of anger, happy and neutral. Chance is 33. |
| CREMA-D | Five folds by speaker. Each is tested on a model trained like the shipped one, without that fold. |
| RAVDESS | Never trained on. Its 12 actors make the intervals wide. |
| Composed call | One speaker's clips in random order: eight neutral, two angry and two happy. A calm call has twelve neutral clips, and a furious one eight angry clips. RAVDESS has four neutral clips a speaker, so they repeat. |
| Held-out texts | Half of MAIA, MELD, BConTrasT and the airline tweets, split by a hash of the dialogue or text. The other half is for tuning. |
| 95% interval | A bootstrap over speakers, dialogues or texts. For a count it is Wilson's, widened to the bootstrap's where speakers repeat. |
| \`two-stream\`, \`anger-history\` | The [papers' recipes](training.md#recipes), trained on the same sets, under the same alert rule, on fewer composed calls. |
| Best peer | Measured apart from this command. Voice: openSMILE 3.0 features with an SVM or logistic regression. Words: TF-IDF with logistic regression. Pitch: Praat 6.3. History: the paper's own gain, on its own calls. |

The [model card](../models/README.md) credits the corpora. A whole run also needs ffmpeg and the two Asterisk packages.

\`\`\`sh
npm run accuracy -- --data DIR     # everything, into this page
npm run accuracy -- words history  # some sections, printed
npm run accuracy -- --models DIR   # keep the models that it trains in DIR, and reuse them
npm run accuracy -- --default-only # without the papers' recipes, printed
\`\`\``;

export function sectionText({ title, method }: Section, table: Table): string {
  return `## ${title}\n\n${method}\n\n${table.markdown}`;
}

export function pageOf(results: { name: string; section: Section; table: Table }[]): string {
  const met = results.flatMap(({ table }) => table.met);
  const missed = results.flatMap(({ table }) => table.missed);
  const verdict = `${met.length} of the ${met.length + missed.length} figures that have a target meet it.`;
  const parts = [
    OPENING,
    missed.length > 0
      ? `${verdict} These do not:\n\n${missed.map((test) => `- ${test}`).join('\n')}`
      : verdict,
    ...results.map(({ section, table }) => sectionText(section, table)),
    METHOD,
    `The sections are ${results.map(({ name }) => `\`${name}\``).join(', ')}.`,
  ];
  return `${parts.join('\n\n')}\n`;
}
