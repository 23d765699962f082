import type { ComponentChildren } from 'preact';
import type { TurnEmotion } from '../../call/emotion.js';
import { EMOTION_NAMES } from './format.js';

/** Each emotion has a shape as well as a colour. */
export function Mark({ emotion }: { emotion: TurnEmotion }) {
  return <span class={`mark ${emotion}`} aria-hidden="true" />;
}

export function EmotionTag({ emotion, children }: { emotion: TurnEmotion; children?: ComponentChildren }) {
  return (
    <span class={`tag ${emotion}`}>
      <Mark emotion={emotion} />
      {children ?? EMOTION_NAMES[emotion]}
    </span>
  );
}
