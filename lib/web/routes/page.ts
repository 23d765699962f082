import { readAsset } from '../assets.js';
import type { Routes } from './http.js';

const asset = (name: string, type: string) => async () =>
  new Response(await readAsset(name), { headers: { 'content-type': `${type}; charset=utf-8` } });

/** The only files that are ever served by name. */
export const PAGE_ROUTES: Routes = {
  'GET /': asset('index.html', 'text/html'),
  'GET /app.js': asset('app.js', 'text/javascript'),
  'GET /style.css': asset('style.css', 'text/css'),
  'GET /icon.svg': asset('icon.svg', 'image/svg+xml'),
};
