/**
 * The name of a statement that is planned each time it runs, as Postgres does for one with no name. While a table is
 * nearly empty, any index with the `collection` column looks as good as the right one, and a plan that was kept from
 * then would walk the whole collection. So this is for statements that take a list of keys.
 */
export const REPLANNED = '';
