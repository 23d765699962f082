import { useEffect, useState } from 'preact/hooks';

const STORAGE_KEY = 'callmood-theme';
const system = matchMedia('(prefers-color-scheme: dark)');

const systemTheme = () => (system.matches ? 'dark' : 'light');
const currentTheme = () => localStorage.getItem(STORAGE_KEY) ?? systemTheme();

function applyTheme(): void {
  document.documentElement.style.colorScheme = currentTheme();
  dispatchEvent(new Event('theme'));
}

export function startTheme(): void {
  applyTheme();
  system.addEventListener('change', applyTheme);
}

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const next = currentTheme() === 'dark' ? 'light' : 'dark';
  if (next === systemTheme()) localStorage.removeItem(STORAGE_KEY);
  else localStorage.setItem(STORAGE_KEY, next);
  applyTheme();
}

/** For canvases, which style sheets cannot recolour. */
export function useTheme(): string {
  const [theme, setTheme] = useState(currentTheme);
  useEffect(() => {
    const follow = () => setTheme(currentTheme());
    addEventListener('theme', follow);
    return () => removeEventListener('theme', follow);
  }, []);
  return theme;
}
