import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Turn } from '../../../call/result.js';

export interface Player {
  /** Null for a call with no recording, whose turns can still be stepped through. */
  audio: HTMLAudioElement | null;
  playing: boolean;
  failed: boolean;
  /** The index of the turn that is being heard, or was chosen last. */
  selected: number;
  now(): number;
  seek(seconds: number): void;
  /** Plays one turn and stops, leaving it selected. */
  playTurn(index: number): void;
  toggle(): void;
}

/** The turn that is heard at a moment, the customer's if both speak, or else the last one begun. */
export function turnAt(turns: Turn[], seconds: number): number {
  // A player's clock is coarser than a turn's start.
  const hasBegun = (turn: Turn) => turn.start <= seconds + 0.01;
  const customer = turns.findLastIndex(
    (turn) => turn.role === 'customer' && hasBegun(turn) && seconds < turn.end,
  );
  return customer >= 0 ? customer : Math.max(0, turns.findLastIndex(hasBegun));
}

export function usePlayer(audioUrl: string | undefined, turns: Turn[]): Player {
  const audio = useMemo(() => (audioUrl ? new Audio(audioUrl) : null), [audioUrl]);
  const [selected, setSelected] = useState(0);
  const [playing, setPlaying] = useState(false);
  const [failed, setFailed] = useState(false);
  const held = useMemo(() => ({ stopAt: null as number | null, turns, selected }), []);
  Object.assign(held, { turns, selected });

  useEffect(() => {
    if (!audio) return;
    setFailed(false);
    let frame = 0;
    // `timeupdate` alone is too coarse to stop on time, and frames alone stop in a hidden tab.
    const follow = () => {
      if (audio.paused) return;
      if (held.stopAt === null) setSelected(turnAt(held.turns, audio.currentTime));
      else if (audio.currentTime >= held.stopAt) audio.pause();
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(follow);
    };
    audio.ontimeupdate = follow;
    audio.onplay = audio.onpause = () => setPlaying(!audio.paused);
    audio.onerror = () => setFailed(true);
    return () => {
      audio.onerror = null;
      audio.pause();
      // Frees the connection: a browser allows a server only six.
      audio.removeAttribute('src');
      audio.load();
    };
  }, [audio, held]);

  const controls = useMemo(() => {
    // A refusal is a pause that came first, or a fault that `onerror` reports.
    const play = () => audio?.play().catch(() => {});
    return {
      now: () => audio?.currentTime ?? held.turns[held.selected]?.start ?? 0,
      seek(seconds: number) {
        held.stopAt = null;
        if (audio) audio.currentTime = Math.max(0, seconds);
        setSelected(turnAt(held.turns, seconds));
      },
      playTurn(index: number) {
        const turn = held.turns[index];
        if (!turn) return;
        held.stopAt = turn.end;
        if (audio) audio.currentTime = turn.start;
        setSelected(index);
        play();
      },
      toggle() {
        if (!audio?.paused) return audio?.pause();
        held.stopAt = null;
        play();
      },
    };
  }, [audio, held]);

  return { audio, playing, failed, selected: Math.min(selected, turns.length - 1), ...controls };
}
