import { normalise, type Scores } from '../call/emotion.js';

/**
 * Past the knee, the fitted log-odds understate anger in service conversations, where calm customers almost
 * never get that far. They overstate delight, since polite words pile up at the end of a routine call.
 */
const KNEE = 1;
const SLOPES = { anger: 1.4, happy: 0.75 };
/** Words can be quoted, misheard or meant in jest, so no pile of them is believed beyond these log-odds. */
const MAX_LEAD = 7;
/** Angry and happy customers give their address in the same words as calm ones. Calm words prove little. */
const UNSPOKEN_SHARE = 0.15;

/** Probabilities with the classes equally likely, from the model's logits. */
export function calibrate(logits: Scores): Scores {
  const anger = logits.anger - logits.neutral;
  const happy = logits.happy - logits.neutral;
  // Only the leader is bent, so that calibration never turns delight with a swear word in it into anger.
  const lead = Math.max(anger, happy, KNEE);
  const bent = Math.min(KNEE + (lead - KNEE) * SLOPES[anger > happy ? 'anger' : 'happy'], MAX_LEAD);
  const ratio = (odds: number) =>
    UNSPOKEN_SHARE + (1 - UNSPOKEN_SHARE) * Math.exp(odds === lead ? bent : odds + Math.min(bent - lead, 0));
  return normalise({ anger: ratio(anger), happy: ratio(happy), neutral: 1 });
}
