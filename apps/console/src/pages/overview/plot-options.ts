import uPlot from 'uplot';
import type { ActivityPoint } from '#protocol';

export const HEIGHT = 140;
const FONT = '11px "Inter Variable", system-ui, sans-serif';
const DAY_MS = 86_400_000;

export interface Series {
  label: string;
  /** The name of a token. */
  colour: string;
  /** Of one point, or of the whole range. Null leaves a gap. */
  valueOf: (points: ActivityPoint[]) => number | null;
}

export interface ChartSpec {
  title: string;
  note: string;
  /** Bars are stacked. */
  kind: 'bars' | 'lines';
  series: Series[];
  format: (value: number) => string;
  /** The top of the axis when there is next to nothing to show. */
  least: number;
}

const clock = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

/** Last series first: each bar is as tall as the stack up to it, and the next is drawn over it. */
export function columnsOf({ kind, series }: ChartSpec, points: ActivityPoint[]): uPlot.AlignedData {
  const heightOf = (point: ActivityPoint, index: number) =>
    series.slice(0, index + 1).reduce((sum, { valueOf }) => sum + (valueOf([point]) ?? 0), 0);
  const columns = series.map(({ valueOf }, index) =>
    points.map((point) => (kind === 'bars' ? heightOf(point, index) : valueOf([point]))),
  );
  return [points.map(({ at }) => Date.parse(at)), ...columns.reverse()];
}

/** Half an interval of room at each end, for the outer bars. */
function timeRange({ data: [times] }: uPlot, first: number, last: number): uPlot.Range.MinMax {
  const half = (last - first) / Math.max(times.length - 1, 1) / 2;
  return times.length === 0 ? [0, 1] : [first - half, last + half];
}

export function optionsFor(
  spec: ChartSpec,
  element: HTMLElement,
  onPoint: (index?: number) => void,
): uPlot.Options {
  const { kind, series, format, least } = spec;
  // A token holds both themes, and only a property that uses it gives the colour of the moment.
  const paint = (token: string) => () => {
    element.style.color = `var(${token})`;
    return getComputedStyle(element).color;
  };
  const axis: uPlot.Axis = { font: FONT, stroke: paint('--muted'), ticks: { show: false } };
  const lookOf = ({ colour }: Series): uPlot.Series =>
    kind === 'bars'
      ? {
          fill: paint(colour),
          width: 0,
          paths: uPlot.paths.bars?.({ size: [0.72] }),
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
    cursor: { y: false, points: { show: false }, drag: { x: false }, sync: { key: 'overview' } },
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
        grid: { show: false },
        values: (_plot, times, _axis, _space, step) =>
          times.map((time) => (step < DAY_MS ? clock : day).format(time)),
      },
      {
        ...axis,
        size: 50,
        space: 32,
        grid: { stroke: paint('--border'), width: 1 },
        values: (_plot, values) => values.map(format),
      },
    ],
  };
}
