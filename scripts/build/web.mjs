// The review page, and the script of the one-file page that `analyze --html` writes.
import { bundle } from '../bundle.mjs';

await bundle({
  entryPoints: {
    app: 'lib/web/page/app.tsx',
    saved: 'lib/web/page/saved.tsx',
    style: 'lib/web/page/styles/index.css',
    index: 'lib/web/page/index.html',
    icon: 'lib/web/page/icon.svg',
  },
  outdir: 'dist/web',
  loader: { '.html': 'copy', '.svg': 'copy' },
  minify: true,
  target: ['chrome123', 'firefox120', 'safari17.5'],
});
