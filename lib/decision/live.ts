import { angerSource, concernAt, isAlarming, SUSTAINED_WINDOW } from './alert.js';
import { HISTORY_TURNS, type HistorySymbol, historySymbol } from './history.js';
import type { DecisionModel } from './model.js';
import { decideTurn, type TurnDecision, type TurnEvidence, UNSCORED } from './turns.js';

/** All that a live decision remembers of earlier turns, oldest first. */
export interface RecentTurns {
  history: HistorySymbol[];
  /** The final probability of anger in the last scored turns. */
  angers: number[];
}

export const NO_TURNS: RecentTurns = { history: [], angers: [] };

export interface LiveDecision {
  turn: TurnDecision;
  escalate: boolean;
  /** Why to escalate, or null. It never quotes the call. */
  reason: string | null;
  recent: RecentTurns;
}

/**
 * Decides a turn as it arrives, by the rules for recordings that need no later turn. `misunderstood` marks a
 * no-match or no-input event, which enters the history as garbage unless the turn itself is angry.
 */
export function decideLiveTurn(
  model: DecisionModel,
  evidence: TurnEvidence & { misunderstood?: boolean },
  recent: RecentTurns,
  sensitivity: number,
): LiveDecision {
  const turn: TurnDecision =
    evidence.misunderstood && !evidence.voice && !evidence.words
      ? { emotion: 'garbage', ...UNSCORED }
      : decideTurn(model, evidence, recent.history);
  const own = historySymbol(turn, model.fusion);
  const symbol = evidence.misunderstood && own !== 'anger' ? 'garbage' : own;
  const angers = turn.scores ? [...recent.angers, turn.scores.anger] : recent.angers;

  const concern = turn.scores && concernAt(angers, angers.length - 1);
  const alarm = concern && isAlarming(concern.attention, sensitivity) ? concern : null;
  const how = alarm?.kind === 'strong' ? 'is very angry' : 'is angry again';
  return {
    turn,
    escalate: alarm !== null,
    reason:
      alarm && `The caller ${turn.emotion === 'anger' ? how : 'shows signs of anger'}, ${angerSource(turn)}.`,
    recent: {
      history: [...recent.history, symbol].slice(-HISTORY_TURNS),
      angers: angers.slice(1 - SUSTAINED_WINDOW),
    },
  };
}
