export type DateOrder = 'dmy' | 'mdy';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

function isoDate(year = '', month = '', day = ''): string | undefined {
  const iso = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  // A day that the month lacks rolls over into the next.
  const time = new Date(`${iso}T00:00:00Z`);
  return !Number.isNaN(time.getTime()) && time.toISOString().startsWith(iso) ? iso : undefined;
}

function monthNumber(name = ''): string {
  return String(MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1);
}

/** A date that can be read in one way only: its year comes first, or its month is named. */
function plainDate(text: string): string | undefined {
  const parts =
    /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)$/.exec(text) ??
    /^(?<day>\d\d?)[\s.-]+(?<name>[a-z]{3,})[\s.,-]+(?<year>\d{4})$/i.exec(text) ??
    /^(?<name>[a-z]{3,})[\s.]+(?<day>\d\d?)[\s,]+(?<year>\d{4})$/i.exec(text);
  if (!parts?.groups) return undefined;
  const { year, month, name, day } = parts.groups;
  return isoDate(year, month ?? monthNumber(name), day);
}

/** The date, as YYYY-MM-DD, that a text spells under each order that fits it. */
export function parseDate(text: string): Partial<Record<DateOrder, string>> {
  const [, first, second, year] = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(text) ?? [];
  if (year) return { dmy: isoDate(year, second, first), mdy: isoDate(year, first, second) };
  const date = plainDate(text);
  return { dmy: date, mdy: date };
}
