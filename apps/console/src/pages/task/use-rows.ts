import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type RefObject, useCallback } from 'react';

interface RowsOptions {
  scroller: RefObject<HTMLElement | null>;
  count: number;
  rowHeight: number;
}

/** Lays out only the rows that are in view, of a list whose rows are all as tall. */
export function useRows({ scroller, count, rowHeight }: RowsOptions) {
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoized by React's compiler
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 12,
  });
  const reveal = useCallback((index: number) => virtualizer.scrollToIndex(index), [virtualizer]);
  return { inView: virtualizer.getVirtualItems(), height: count * rowHeight, reveal };
}

const PAGE_ROWS = 15;

/** The row that a key leads to from the row `index`, if it is one that moves through a list. */
export function rowAfterKey({ key }: KeyboardEvent, index: number, count: number): number | undefined {
  const targets: Partial<Record<string, number>> = {
    ArrowDown: index + 1,
    ArrowUp: index - 1,
    PageDown: index + PAGE_ROWS,
    PageUp: index - PAGE_ROWS,
    Home: 0,
    End: count - 1,
  };
  const target = targets[key];
  return target === undefined ? undefined : Math.max(0, Math.min(target, count - 1));
}
