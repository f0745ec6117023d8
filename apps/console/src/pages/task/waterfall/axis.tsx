import { useEffect, useRef, useState } from 'react';
import { formatDuration } from '#util/text';
import { ticksOf, type TimeScale } from '../tree/time-scale.js';
import { percent } from './row.js';

const TICK_GAP_PX = 56;

/** The times along the top, whose lines and folds run down behind the rows. */
export function Axis({ scale }: { scale: TimeScale }) {
  const track = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const resizing = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    resizing.observe(track.current as HTMLElement);
    return () => resizing.disconnect();
  }, []);
  const folds = scale.stretches.filter(({ isFolded }) => isFolded);

  return (
    <div className="axis" aria-hidden>
      <span />
      <span className="span-figure span-cost">Cost</span>
      <span className="span-figure">Time</span>
      <div ref={track} className="axis-track">
        {width > 0 &&
          ticksOf(scale, TICK_GAP_PX / width).map(({ place, label }, index) => (
            <span key={index} className="axis-tick" style={{ left: percent(place) }}>
              {label}
            </span>
          ))}
        {folds.map(({ start, end, left, width }) => (
          <span key={start} className="axis-fold" style={{ left: percent(left), width: percent(width) }}>
            {formatDuration(end - start)}
          </span>
        ))}
      </div>
    </div>
  );
}
