import uPlot from 'uplot';

export const HEIGHT = 140;
const FONT = '11px "Inter Variable", system-ui, sans-serif';
const DAY_MS = 86_400_000;
const DAY_STEPS_MS = [1, 2, 5, 10, 15, 30, 60, 90, 180].map((days) => days * DAY_MS);

export interface Timed {
  at: string;
}

export interface Series<Point> {
  label: string;
  /** The name of a token. */
  colour: string;
  /** Of one point, or of the whole range. Null leaves a gap. */
  valueOf: (points: Point[]) => number | null;
}

export interface ChartSpec<Point> {
  title: string;
  note: string;
  /** Bars are stacked. */
  kind: 'bars' | 'lines';
  series: Series<Point>[];
  format: (value: number) => string;
  /** The top of the axis when there is next to nothing to show. */
  least: number;
  /** Each point is a whole day. */
  isDaily?: boolean;
}

const clock = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

export const formatDay = (at: string | number): string => day.format(new Date(at));

/** Last series first: each bar is as tall as the stack up to it, and the next is drawn over it. */
export function columnsOf<Point extends Timed>(
  { kind, series }: ChartSpec<Point>,
  points: Point[],
): uPlot.AlignedData {
  const heightOf = (point: Point, index: number) =>
    series.slice(0, index + 1).reduce((sum, { valueOf }) => sum + (valueOf([point]) ?? 0), 0);
  const columns = series.map(({ valueOf }, index) =>
    points.map((point) => (kind === 'bars' ? heightOf(point, index) : valueOf([point]))),
  );
  return [points.map(({ at }) => Date.parse(at)), ...columns.reverse()];
}

/** Half an interval of room at each end, for the outer bars. */
function timeRange({ data: [times] }: uPlot, first: number, last: number): uPlot.Range.MinMax {
  if (times.length === 0) return [0, 1];
  const intervalMs = times.length === 1 ? DAY_MS : (last - first) / (times.length - 1);
  return [first - intervalMs / 2, last + intervalMs / 2];
}

/** Room for the longest label. There are none at the first layout. */
const widthOf = (labels: string[] | null) =>
  Math.max(50, ...(labels ?? []).map(({ length }) => length * 6 + 14));

export function optionsFor<Point>(
  spec: ChartSpec<Point>,
  element: HTMLElement,
  onPoint: (index?: number) => void,
): uPlot.Options {
  const { kind, series, format, least, isDaily } = spec;
  // A CSS token holds both themes' colours, so it is resolved by setting a property and reading it back.
  const paint = (token: string) => () => {
    element.style.color = `var(${token})`;
    return getComputedStyle(element).color;
  };
  const axis: uPlot.Axis = { font: FONT, stroke: paint('--muted'), ticks: { show: false } };
  const lookOf = ({ colour }: Series<Point>): uPlot.Series =>
    kind === 'bars'
      ? {
          fill: paint(colour),
          width: 0,
          paths: uPlot.paths.bars?.({ size: [0.72, 56] }),
          points: { show: false },
        }
      : {
          stroke: paint(colour),
          width: 1.5,
          points: { show: true, size: 3.5, width: 0, fill: paint(colour) },
        };

  return {
    width: element.clientWidth,
    height: HEIGHT,
    ms: 1,
    padding: [8, 18, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false }, sync: { key: 'charts' } },
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)] },
    scales: {
      x: { range: timeRange },
      y: { range: (_plot, _low, high) => [0, Math.max(high * 1.05, least)] },
    },
    series: [{}, ...series.map(lookOf).reverse()],
    axes: [
      {
        ...axis,
        size: 24,
        space: 64,
        ...(isDaily && { incrs: DAY_STEPS_MS }),
        grid: { show: false },
        values: (_plot, times, _axis, _space, step) =>
          times.map((time) => (step < DAY_MS ? clock : day).format(time)),
      },
      {
        ...axis,
        size: (_plot, labels) => widthOf(labels),
        space: 32,
        grid: { stroke: paint('--border'), width: 1 },
        values: (_plot, values) => values.map(format),
      },
    ],
  };
}
