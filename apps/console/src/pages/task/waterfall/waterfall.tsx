import './waterfall.css';
import { SearchX } from 'lucide-react';
import { type KeyboardEvent, useEffect, useEffectEvent, useId, useMemo, useRef, useState } from 'react';
import { Choice, Empty, SearchBox, useParam } from '../../../ui/index.js';
import type { Outline } from '../tree/outline.js';
import { lengthOf, type Span } from '../tree/spans.js';
import { scaleOf } from '../tree/time-scale.js';
import { useClock } from '../use-clock.js';
import { rowAfterKey, useRows } from '../use-rows.js';
import { Axis } from './axis.js';
import { Row } from './row.js';
import { SHOWN, visibleRows } from './visible-rows.js';

const ROW_HEIGHT = 28;
const LEGEND = { queued: 'Queued', running: 'Running', model: 'Model', waiting: 'Waiting', failed: 'Failed' };

interface WaterfallProps {
  outline: Outline;
  clockAheadMs: number;
  selected: string;
  onSelect: (key: string) => void;
}

interface RowsProps extends WaterfallProps {
  rows: Span[];
  closed: ReadonlySet<string>;
  onToggle: (key: string) => void;
}

function Rows({ outline, clockAheadMs, rows, closed, selected, onSelect, onToggle }: RowsProps) {
  const { top, idle, critical } = outline;
  const now = useClock(clockAheadMs, top.end === Infinity);
  const scale = scaleOf({ start: top.start, end: top.start + lengthOf(top, now) }, idle);
  const scroller = useRef<HTMLDivElement>(null);
  const { inView, height, reveal } = useRows({ scroller, count: rows.length, rowHeight: ROW_HEIGHT });
  const at = useMemo(() => rows.findIndex(({ key }) => key === selected), [rows, selected]);
  const id = useId();

  // Only when the selection changes, and not whenever the tree grows.
  const revealSelected = useEffectEvent(() => {
    if (at >= 0) reveal(at);
  });
  useEffect(() => revealSelected(), [selected]);

  function onKeyDown(event: KeyboardEvent) {
    const span = rows[at];
    const isOpen = span && span.children.length > 0 && !closed.has(span.key);
    const next = rows[rowAfterKey(event, at, rows.length) ?? -1];
    if (next) onSelect(next.key);
    else if (span && event.key === (isOpen ? 'ArrowLeft' : 'ArrowRight')) onToggle(span.key);
    else if (span?.parent && event.key === 'ArrowLeft') onSelect(span.parent.key);
    else return;
    event.preventDefault();
  }

  return (
    <div className="waterfall">
      <Axis scale={scale} />
      <div
        ref={scroller}
        className="waterfall-rows"
        role="tree"
        aria-label="Timeline"
        aria-activedescendant={inView.some(({ index }) => index === at) ? `${id}-${at}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height }}>
          {inView.map(({ index, start }) => {
            const span = rows[index] as Span;
            return (
              <Row
                key={span.key}
                id={`${id}-${index}`}
                span={span}
                scale={scale}
                now={now}
                top={start}
                isCritical={critical.has(span)}
                isSelected={index === at}
                isOpen={!closed.has(span.key)}
                onSelect={() => onSelect(span.key)}
                onToggle={() => onToggle(span.key)}
              />
            );
          })}
        </div>
      </div>
    </div>
  );
}

export function Waterfall(props: WaterfallProps) {
  const { outline } = props;
  const [shown, setShown] = useParam('show');
  const [words, setWords] = useState('');
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => visibleRows(outline, { shown, words }, closed), [outline, shown, words, closed]);

  function toggle(key: string) {
    const next = new Set(closed);
    if (!next.delete(key)) next.add(key);
    setClosed(next);
  }

  return (
    <>
      <div className="view-tools">
        <SearchBox label="Find in the tree" value={words} onChange={setWords} />
        <Choice<string> label="Show" options={SHOWN} value={shown} onChange={setShown} />
      </div>
      {rows.length > 0 ? (
        <Rows {...props} rows={rows} closed={closed} onToggle={toggle} />
      ) : (
        <Empty icon={SearchX} title="Nothing in the tree matches" />
      )}
      <ul className="view-foot legend-list" aria-label="Legend">
        {Object.entries(LEGEND).map(([phase, name]) => (
          <li key={phase}>
            <i data-phase={phase} /> {name}
          </li>
        ))}
        <li title="What decided how long it took. The other bars are paler.">
          <i data-phase="critical" /> Critical path
        </li>
        <li title="A long time in which nothing ran is drawn short.">
          <i data-phase="fold" /> Idle, shortened
        </li>
      </ul>
    </>
  );
}
