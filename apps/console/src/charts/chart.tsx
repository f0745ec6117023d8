import 'uplot/dist/uPlot.min.css';
import './chart.css';
import { useEffect, useRef, useState } from 'react';
import uPlot from 'uplot';
import { Card, formatTime } from '../ui/index.js';
import { type ChartSpec, columnsOf, formatDay, HEIGHT, optionsFor, type Timed } from './plot-options.js';

/** A canvas does not follow the theme by itself. */
function onThemeChange(listener: () => void): () => void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const chosen = new MutationObserver(listener);
  system.addEventListener('change', listener);
  chosen.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  return () => {
    system.removeEventListener('change', listener);
    chosen.disconnect();
  };
}

/** Its legend has the figures of the whole range, or of the point under the pointer. */
export function Chart<Point extends Timed>({ spec, points }: { spec: ChartSpec<Point>; points: Point[] }) {
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const [pointed, setPointed] = useState<number>();

  useEffect(() => {
    const element = frame.current as HTMLDivElement;
    const made = new uPlot(optionsFor(spec, element, setPointed), columnsOf(spec, []), element);
    const resizing = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: HEIGHT }));
    const stopTheming = onThemeChange(() => made.redraw());
    resizing.observe(element);
    plot.current = made;
    return () => {
      resizing.disconnect();
      stopTheming();
      made.destroy();
    };
  }, [spec]);
  useEffect(() => plot.current?.setData(columnsOf(spec, points)), [spec, points]);

  const point = pointed === undefined ? undefined : points[pointed];
  const formatAt = spec.isDaily ? formatDay : formatTime;
  return (
    <Card
      flush
      title={spec.title}
      actions={<span className="muted small">{point ? formatAt(point.at) : spec.note}</span>}
    >
      <dl className="chart-legend">
        {spec.series.map(({ label, colour, valueOf }) => (
          <div key={colour}>
            <dt>
              <i style={{ background: `var(${colour})` }} /> <span className="truncate">{label}</span>
            </dt>
            <dd>{spec.format(valueOf(point ? [point] : points) ?? 0)}</dd>
          </div>
        ))}
      </dl>
      <div
        ref={frame}
        className="chart"
        style={{ height: HEIGHT }}
        role="img"
        aria-label={`${spec.title} over time`}
      />
    </Card>
  );
}
