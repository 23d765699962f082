import { useLayoutEffect, useState } from 'preact/hooks';

/** A place on the page, kept after the `#`, as in `#/call/ID?t=41.2`. */
export interface Route {
  view: string;
  id: string;
  params: URLSearchParams;
}

function currentRoute(): Route {
  const [path, query] = location.hash.slice(1).split('?');
  const [, view = '', id = ''] = path.split('/');
  return { view, id, params: new URLSearchParams(query) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  // A plain effect waits for the first paint, and would miss a change of address before it.
  useLayoutEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}

/** The current address with some parameters changed. An empty value removes one. */
export function linkWith(changes: Record<string, string>): string {
  const merged = Object.entries({ ...Object.fromEntries(currentRoute().params), ...changes });
  const query = String(new URLSearchParams(merged.filter(([, value]) => value)));
  return `${location.hash.split('?')[0] || '#/'}${query && `?${query}`}`;
}

/** Filters replace the address, so that Back leaves the view instead of undoing each keystroke. */
export function setParams(changes: Record<string, string>): void {
  location.replace(linkWith(changes));
}

export function callLink(id: string, atSeconds?: number | null): string {
  return `#/call/${encodeURIComponent(id)}${typeof atSeconds === 'number' ? `?t=${atSeconds}` : ''}`;
}
