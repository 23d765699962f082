import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './icons.js';

interface EmptyProps {
  icon: IconName;
  title: string;
  children: ComponentChildren;
}

export function Empty({ icon, title, children }: EmptyProps) {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** What stands in for a view until its first answer comes. */
export function Waiting({ error }: { error?: string }) {
  if (!error) {
    return (
      <div class="empty loading" role="status">
        <span class="spinner" /> Loading…
      </div>
    );
  }
  return (
    <Empty icon="alert" title="This cannot be shown">
      <p role="alert">{error}</p>
      <div class="row">
        <button type="button" onClick={() => location.reload()}>
          Try again
        </button>
        <a class="button" href="#/">
          Go to the queue
        </a>
      </div>
    </Empty>
  );
}

interface BannerProps {
  tone: 'anger' | 'warning' | 'plain';
  children: ComponentChildren;
}

export function Banner({ tone, children }: BannerProps) {
  return (
    <div class={`banner ${tone}`} role="status">
      {tone !== 'plain' && <Icon name="alert" />}
      {children}
    </div>
  );
}
