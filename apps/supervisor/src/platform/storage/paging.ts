import type { Page } from '#protocol';

/** How many rows an export reads at a time. */
export const EXPORT_PAGE = 100;

export async function* everyItem<Item>(
  read: (cursor: string | undefined) => Promise<Page<Item>>,
): AsyncGenerator<Item> {
  let page: Page<Item> | undefined;
  do {
    page = await read(page?.next ?? undefined);
    yield* page.items;
  } while (page.next !== null);
}

/** Takes the last row of the page before. */
type ReadAfter<Row> = (last: Row | undefined) => Promise<Row[]>;

export async function* everyPage<Row>(read: ReadAfter<Row>): AsyncGenerator<Row[]> {
  for (let rows = await read(undefined); rows.length > 0; rows = await read(rows.at(-1))) yield rows;
}

export async function* everyRow<Row>(read: ReadAfter<Row>): AsyncGenerator<Row> {
  for await (const rows of everyPage(read)) yield* rows;
}
