/** Anger rises from the line and delight hangs below it, so the strip reads without colour. */
const BARS: Record<string, { name: string; y: number; height: number }> = {
  a: { name: 'anger', y: 0, height: 17 },
  h: { name: 'happy', y: 13, height: 11 },
  n: { name: 'neutral', y: 13, height: 4 },
};

export function Strip({ strip }: { strip: string }) {
  const shown = [strip.includes('a') && 'anger', strip.includes('h') && 'delight'].filter(Boolean);
  return (
    <svg class="strip" viewBox={`0 0 ${strip.length * 4} 24`} role="img">
      <title>{`The call from start to end, with ${shown.join(' and ') || 'no anger or delight'}`}</title>
      <path d={`M0 15h${strip.length * 4 - 1}`} />
      {[...strip].map((letter, index) => {
        const bar = BARS[letter];
        return (
          bar && (
            <rect key={index} class={bar.name} x={index * 4} y={bar.y} width="3" height={bar.height} rx="1" />
          )
        );
      })}
    </svg>
  );
}
