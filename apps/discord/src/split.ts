/** Discord's limit for one message. */
export const MESSAGE_CHARS = 2000;

const FENCE = /```(?:[\w+-]{1,20}(?=\n))?/g;
const CLOSING_FENCE = '\n```';
/** Where to cut, from best to worst: a paragraph's end, a line's, a sentence's, a word's. */
const BOUNDARIES = [/\n\n/g, /\n/g, /[.!?] |[。！？]/g, / /g];

const graphemes = new Intl.Segmenter();

function lengthOfFirstPart(text: string, maxChars: number): number {
  const head = text.slice(0, maxChars);
  for (const boundary of BOUNDARIES) {
    const last = [...head.matchAll(boundary)].at(-1);
    if (last && last.index > maxChars / 2) return last.index + last[0].length;
  }
  const start = graphemes.segment(text.slice(0, maxChars + 2)).containing(maxChars)?.index ?? 0;
  // One letter may carry any number of accents.
  if (start < maxChars / 2) return head.isWellFormed() ? maxChars : maxChars - 1;
  // Nor is a fence cut in two.
  return start - (/`{1,2}$/.exec(text.slice(0, start))?.[0].length ?? 0);
}

/** The fence, with its language, of a code block that the text leaves open. */
function openFence(text: string): string | undefined {
  const fences = text.match(FENCE) ?? [];
  return fences.length % 2 === 1 ? fences.at(-1) : undefined;
}

/** Cuts text into messages that Discord takes, trimmed as it would. A code block that is cut is closed and opened again. */
export function split(text: string, maxChars = MESSAGE_CHARS): string[] {
  const parts: string[] = [];
  let rest = text.toWellFormed().trim();
  while (rest.length > maxChars) {
    const length = lengthOfFirstPart(rest, maxChars - CLOSING_FENCE.length);
    const part = rest.slice(0, length).trimEnd();
    const fence = openFence(part);
    parts.push(fence ? part + CLOSING_FENCE : part);
    rest = fence ? `${fence}\n${rest.slice(length)}` : rest.slice(length).trimStart();
  }
  return rest ? [...parts, rest] : parts;
}
