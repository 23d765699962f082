import type { Scores } from '../../call/emotion.js';
import { cueName } from '../../words/features.js';
import type { WordsModel } from '../../words/model.js';
import { NUMBER } from '../../words/tokens.js';
import { readLines } from './sources.js';

export interface Lexicon {
  cues: WordsModel['cues'];
  /** The weights that each cue's features start from, by feature name. */
  priors: Map<string, Scores>;
}

/** The format is described at the top of the file. */
export function readLexicon(): Lexicon {
  const { cues, priors }: Lexicon = { cues: [], priors: new Map() };
  const choices = new Map<string, string>();
  for (const line of readLines('lexicon')) {
    const choice = /^(\$\w+) = (.+)$/.exec(line);
    const header = /^\[(.+)\] (\S+) (\S+) \/ (\S+) (\S+)$/.exec(line);
    if (choice) {
      choices.set(choice[1], choice[2]);
    } else if (header) {
      const [anger, happy, negatedAnger, negatedHappy] = header.slice(2).map(Number);
      cues.push([header[1], []]);
      priors.set(cueName(header[1], false), { anger, happy, neutral: 0 });
      priors.set(cueName(header[1], true), { anger: negatedAnger, happy: negatedHappy, neutral: 0 });
    } else {
      const patterns = line.replace(/\$\w+/g, (name) => choices.get(name) ?? name).replaceAll('NUM', NUMBER);
      cues[cues.length - 1][1].push(...patterns.split(', '));
    }
  }
  return { cues, priors };
}
