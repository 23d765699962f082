import type { RecipeName } from '../../lib/training/recipe-names.js';
import { measureAdapting } from './adapting.js';
import { measureAlerts, measureFalseAnger, measureWholeCalls } from './calls.js';
import type { Contender } from './contender.js';
import { type Figures, shareOf } from './figure.js';
import { measureFormats } from './formats.js';
import { measureFusion } from './fusion.js';
import { measureHistory } from './history.js';
import { measureLive } from './live.js';
import { measurePitch } from './pitch.js';
import { measureSpeakers } from './speakers.js';
import { measureTelephone } from './telephone.js';
import { measureLines, measureVoiceStream } from './voice.js';
import { measureWords } from './words.js';

export interface Section {
  title: string;
  /** How its figures are made, in Markdown. */
  method: string;
  /** The papers' recipes that are measured beside the default. */
  recipes: RecipeName[];
  measure(contender: Contender): Promise<Figures>;
}

async function pitchFigures({ dataDirectory }: Contender): Promise<Figures> {
  const { clean, telephone } = await measurePitch(dataDirectory);
  return {
    'Gross pitch errors': shareOf(clean.grossErrors, clean.bothVoiced),
    'Gross pitch errors through 300–3,400 Hz': shareOf(telephone.grossErrors, telephone.bothVoiced),
    'Voicing errors': shareOf(clean.voicingErrors, clean.frames),
    'Voicing errors through 300–3,400 Hz': shareOf(telephone.voicingErrors, telephone.frames),
  };
}

async function speakerFigures({ dataDirectory }: Contender): Promise<Figures> {
  const realCalls = (await measureSpeakers(dataDirectory)).filter(({ name }) => name.includes('.wav'));
  return Object.fromEntries(
    realCalls.map(({ name, timeRight }) => [`Speech time right: ${name}`, { value: timeRight }]),
  );
}

async function formatFigures({ dataDirectory }: Contender): Promise<Figures> {
  const formats = await measureFormats(dataDirectory);
  const worst = (calls: 'real' | 'acted') => {
    const shares = formats.map(({ name, [calls]: { kept, turns } }) => ({
      ...shareOf(kept, turns),
      basis: `${kept} of ${turns}, ${name}`,
    }));
    return shares.reduce((least, share) => (share.value < least.value ? share : least));
  };
  return {
    'Labels kept in the worst format: real calls': worst('real'),
    'Labels kept in the worst format: acted calls': worst('acted'),
  };
}

export const SECTIONS = {
  'false-anger': {
    title: 'False anger on everyday speech',
    method:
      'Whole analysis by voice alone. The orders are the half that training left out, each as a file of its ' +
      'own; one angry turn counts against it. The bank call is `lost-card-stereo.wav` without its transcript.',
    recipes: ['two-stream', 'anger-history'],
    measure: measureFalseAnger,
  },
  telephone: {
    title: 'Real telephone sound',
    method:
      'Whole analysis by voice alone. The two demonstration calls from AWS have no labels and need not be calm ' +
      'throughout. The prompts are one speaker’s, from Debian’s `asterisk-core-sounds-en-wav`, about 45 to a call, ' +
      'and the music is the five pieces of `asterisk-moh-opsound-wav`.',
    recipes: ['two-stream', 'anger-history'],
    measure: measureTelephone,
  },
  alerts: {
    title: 'Alerts by voice alone',
    method:
      'Whole analysis of composed calls as WAV files, at the default sensitivity. A long calm call has 48 neutral ' +
      'turns, so its clips repeat. A cheerful one has eight neutral and four happy turns, and every alert on it is ' +
      'false: **by voice alone, loud acted delight often passes for anger**, and asking more of anger against it ' +
      'loses true alerts at about the same rate. A mixed one is the usual composed call, with two angry turns among ' +
      'twelve. A one-turn angry call is a voicemail of one sentence.',
    recipes: ['two-stream', 'anger-history'],
    measure: measureAlerts,
  },
  voice: {
    title: 'Voice',
    method:
      'Each clip is one turn, and the classes are equally likely. The anger-history recipe has no happy class, and so ' +
      'no UAR. The last four rows are lone clips with base rates applied, so they also say how often a one-sentence ' +
      'voicemail alerts. The listeners are CREMA-D’s own, who judged by the voice alone.',
    recipes: ['two-stream', 'anger-history'],
    measure: measureVoiceStream,
  },
  lines: {
    title: 'Voice over bad lines',
    method:
      'Points of the UAR above that are lost. The noisy band is 300–3,400 Hz with white noise 20 dB under the ' +
      'clip; GSM is a round trip through GSM 6.10. Training passes clips through lines of both kinds.',
    recipes: [],
    measure: measureLines,
  },
  calls: {
    title: 'Composed calls through the whole analysis',
    method:
      'The same calls as WAV files, so turn detection is tested too. A clip takes the turn that covers most ' +
      'of it. Final labels include base rates, which give up recall of anger and happiness to be right on the ' +
      'common neutral turns.',
    recipes: [],
    measure: measureWholeCalls,
  },
  words: {
    title: 'Words',
    method:
      'UAR has the classes equally likely. MAIA is its customers’ sentences, with frustration counted as ' +
      'anger; a negative tweet counts as anger and a positive one as happy. The peers’ figures are on the ' +
      'whole sets. A text with no evidence counts as called neutral.',
    recipes: ['two-stream'],
    measure: measureWords,
  },
  fusion: {
    title: 'Fusion',
    method:
      'Each clip of a composed call is given a random held-out text of the same emotion. **Audio and text come ' +
      'from separate corpora**, so the two streams err independently here, which flatters any fusion. Errors ' +
      'are 100 − UAR, and the saving is against the better single stream.',
    recipes: ['two-stream'],
    measure: measureFusion,
  },
  history: {
    title: 'History',
    method:
      'Macro-F1 of anger against the rest, from the words alone, turn by turn. The history is fitted on one ' +
      'half of the dialogues and tested on the other. The anger-history recipe takes the default words model ' +
      'with equal classes as its own prediction, since these sets have no audio.',
    recipes: ['anger-history'],
    measure: measureHistory,
  },
  live: {
    title: 'Live turns',
    method:
      'Composed calls by voice alone, one WAV file a turn, with the state string carried between them. A call ' +
      'that turns angry has five neutral turns and then four angry ones; escalating during the five is a failure. ' +
      '“Within two turns of the start” can be read in two ways, so both are given.',
    recipes: [],
    measure: measureLive,
  },
  adapting: {
    title: 'Adapting to a few dozen turns',
    method:
      '`callmood train --adapt` on six different small sets, each tested on lone turns that it did not hold.',
    recipes: [],
    measure: measureAdapting,
  },
  pitch: {
    title: 'Pitch',
    method:
      'On the 100 sentences of the FDA set. A gross error is more than 20% off, among the frames that both ' +
      'the tracker and the reference call voiced. The voicing threshold was chosen on this set.',
    recipes: [],
    measure: pitchFigures,
  },
  speakers: {
    title: 'Two speakers on one channel',
    method: 'Without a transcript. [speakers.md](speakers.md) has the method, and composed calls.',
    recipes: [],
    measure: speakerFigures,
  },
  formats: {
    title: 'File formats',
    method:
      'Calls are encoded by ffmpeg in each of the [formats](inputs.md), and their turn labels compared with the ' +
      'original’s. The first row is the worse of two real calls, which are nearly all neutral. Calls composed ' +
      'of RAVDESS clips have more labels to lose.',
    recipes: [],
    measure: formatFigures,
  },
} satisfies Record<string, Section>;
