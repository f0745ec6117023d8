const CHUNK_CHARS = 1200;
const TITLE_CHARS = 120;

/** Where to cut a text that is too long, from the best place to the worst. */
const BREAKS = [/\n[ \t]*\n/g, /\n/g, /[.!?]\s|[。！？]/g, /\s/g];

interface Section {
  /** The headings over it, outermost first. */
  titles: string[];
  lines: string[];
}

/** Splits a text at its Markdown headings. A line in a code block is never a heading. */
function sectionsOf(text: string): Section[] {
  const sections: Section[] = [];
  let section: Section = { titles: [], lines: [] };
  let headings: { level: number; title: string }[] = [];
  let fence: string | undefined;
  for (const line of text.split(/\r\n?|\n/)) {
    const mark = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
    const level = fence ? 0 : (/^(#{1,6})[ \t]+\S/.exec(line)?.[1]?.length ?? 0);
    const title = line.slice(level).trim();
    if (level === 0 || title.length > TITLE_CHARS) {
      section.lines.push(line);
      continue;
    }
    // A heading with only subheadings below it needs no section, since their titles include it.
    const isCarriedOn = level > (headings.at(-1)?.level ?? 0);
    if (!isCarriedOn || section.lines.some((each) => each.trim())) sections.push(section);
    headings = [...headings.filter((above) => above.level < level), { level, title }];
    section = { titles: headings.map((heading) => heading.title), lines: [] };
  }
  return [...sections, section];
}

/** The length of the first piece of a text that is too long for one. */
function firstPiece(head: string): number {
  for (const pattern of BREAKS) {
    const last = [...head.matchAll(pattern)].at(-1);
    if (last && last.index > CHUNK_CHARS / 3) return last.index + last[0].length;
  }
  return /[\ud800-\udbff]$/.test(head) ? head.length - 1 : head.length;
}

function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length;) {
    const head = text.slice(start, start + CHUNK_CHARS);
    const length = start + head.length === text.length ? head.length : firstPiece(head);
    pieces.push(head.slice(0, length).trim());
    start += length;
  }
  return pieces.filter((piece) => piece !== '');
}

/** Cuts text or Markdown into chunks that can be read alone: each begins with the headings over it. */
export function chunksOf(text: string): string[] {
  return sectionsOf(text).flatMap(({ titles, lines }) => {
    const pieces = piecesOf(lines.join('\n'));
    if (titles.length === 0) return pieces;
    const title = titles.join(' > ');
    return pieces.length > 0 ? pieces.map((piece) => `${title}\n\n${piece}`) : [title];
  });
}
