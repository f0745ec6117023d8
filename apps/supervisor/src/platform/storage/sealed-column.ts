/** A column that `Codec` seals, and all that it takes to seal it anew when the secret changes. */
export interface SealedColumn<Row = never> {
  table: string;
  column: string;
  /** The table's primary key. */
  key: string[];
  /** Selects the `Row`. */
  select: string;
  ownerOf(row: Row): string;
}
