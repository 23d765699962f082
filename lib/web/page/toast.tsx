import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { Icon } from './icons.js';

const SHOWN_MS = 6000;

interface Toast {
  text: string;
  /** A failure stays until it is dismissed: the supervisor must not believe that a change was saved. */
  failed?: boolean;
  undo?(): void;
}

export function toast(detail: Toast): void {
  dispatchEvent(new CustomEvent('toast', { detail }));
}

export function toastFailure(error: Error): void {
  toast({ text: error.message, failed: true });
}

export function Toasts() {
  const [shown, setShown] = useState<Toast | null>(null);
  useLayoutEffect(() => {
    const show = (event: Event) => setShown((event as CustomEvent<Toast>).detail);
    addEventListener('toast', show);
    return () => removeEventListener('toast', show);
  }, []);
  useEffect(() => {
    if (shown?.failed) return;
    const timer = setTimeout(() => setShown(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);

  const undo = () => {
    shown?.undo?.();
    setShown(null);
  };
  return (
    <div class="toasts" aria-live="polite">
      {shown && (
        <div class="toast">
          <Icon name={shown.failed ? 'alert' : 'check'} />
          <span>{shown.text}</span>
          {shown.undo && (
            <button type="button" onClick={undo}>
              Undo
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={() => setShown(null)}>
            <Icon name="cross" />
          </button>
        </div>
      )}
    </div>
  );
}
