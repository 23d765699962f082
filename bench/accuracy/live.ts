import { encodeWav } from '../../lib/audio/wav-write.js';
import { answerLiveTurn, type LiveAnswer } from '../../lib/pipeline/live.js';
import { likeliest } from '../../lib/training/report.js';
import { type Contender, forEachStranger, type Stranger } from './contender.js';
import { type Figures, resampled, shareBySpeaker, uarBy, uarOf } from './figure.js';
import { type CallKind, CORPORA, ONSET_TURN } from './speech.js';
import { voiceTurns } from './voice.js';

/** Sends each clip as a WAV file with the last answer's state, as a phone system would. */
async function playCalls(stranger: Stranger, kind: CallKind): Promise<LiveAnswer[][]> {
  const calls: LiveAnswer[][] = [];
  for (const call of stranger.calls(kind)) {
    const answers: LiveAnswer[] = [];
    for (const { samples } of call) {
      const request = { audio: encodeWav([samples]), state: answers.at(-1)?.state };
      answers.push(await answerLiveTurn(request, stranger.engine, {}));
    }
    calls.push(answers);
  }
  return calls;
}

export async function measureLive(contender: Contender): Promise<Figures> {
  const figures: Figures = {};
  for (const corpus of CORPORA) {
    const turns = await forEachStranger(contender, corpus, async (one) => {
      const live = (await playCalls(one, 'mixed')).flat();
      const whole = await voiceTurns(one, one.calls('mixed'));
      return whole.map((turn, index) => ({ ...turn, live: likeliest(live[index].turn.voice) }));
    });
    const firstEscalations = (kind: CallKind) =>
      forEachStranger(contender, corpus, async (one) =>
        (await playCalls(one, kind)).map((answers) => answers.findIndex((answer) => answer.escalate)),
      );
    const share = (firsts: number[][], from: number, until: number) =>
      shareBySpeaker(firsts.map((own) => own.map((first) => first >= from && first < until)));
    const turning = await firstEscalations('turning');

    figures[`UAR lost against the whole call: ${corpus}`] = resampled(
      turns,
      (all) => uarOf(all) - uarBy(all, 'live'),
    );
    figures[`Escalated by the second angry turn: ${corpus}`] = share(turning, ONSET_TURN, ONSET_TURN + 2);
    figures[`Escalated by the third angry turn: ${corpus}`] = share(turning, ONSET_TURN, ONSET_TURN + 3);
    figures[`Calm calls escalated: ${corpus}`] = share(await firstEscalations('calm'), 0, Infinity);
  }
  return figures;
}
