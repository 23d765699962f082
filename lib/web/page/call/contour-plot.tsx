import { useEffect, useState } from 'preact/hooks';
import type { Contour } from '../../media/contour.js';

/** At least an octave is shown, so that a level voice looks level. */
const LEAST_OCTAVES = 1;

function Plot({ pitchHz, energy }: Contour) {
  const voiced = pitchHz.filter((hz) => hz > 0);
  const [low, high] = [Math.min(...voiced), Math.max(...voiced)];
  const octaves = Math.max(LEAST_OCTAVES, Math.log2(high / low));
  const yOf = (hz: number) => 50 - (80 * Math.log2(hz / Math.sqrt(low * high))) / octaves;
  const line = pitchHz.map((hz, x) => (hz ? `${pitchHz[x - 1] ? 'L' : 'M'}${x} ${yOf(hz)}h0` : '')).join('');
  const area = `M0 100${energy.map((level, x) => `L${x} ${100 - level}`).join('')}V100z`;
  return (
    <>
      <svg
        viewBox={`0 0 ${Math.max(1, energy.length - 1)} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Pitch and energy"
      >
        <path class="energy" d={area} />
        <path class="pitch" d={line} />
      </svg>
      <figcaption>
        <span class="key-line" /> {voiced.length > 0 ? `Pitch, ${low}–${high} Hz` : 'No pitch'}
        <span class="key-area" /> Energy
      </figcaption>
    </>
  );
}

export function ContourPlot({ index, load }: { index: number; load(index: number): Promise<Contour> }) {
  const [state, setState] = useState<{ index: number; contour?: Contour; error?: string }>();
  useEffect(() => {
    let wanted = true;
    load(index).then(
      (contour) => wanted && setState({ index, contour }),
      (error: Error) => wanted && setState({ index, error: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [index, load]);

  const { contour, error } = state?.index === index ? state : { contour: null, error: null };
  return (
    <figure class="contour">
      {contour ? <Plot {...contour} /> : <p>{error ?? <span class="spinner" />}</p>}
    </figure>
  );
}
