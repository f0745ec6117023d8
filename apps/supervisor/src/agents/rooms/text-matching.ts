import unhomoglyph from 'unhomoglyph';

/** In scripts that put no spaces between words, every position is a word boundary. */
const WORD_CHAR =
  '(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}])[\\p{L}\\p{M}\\p{N}]';
const WITHIN_WORD = new RegExp(`(?<=${WORD_CHAR})${WORD_CHAR}`, 'uy');

export const fold = (text: string) => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');

/** Returns a test of whether the text contains a word or a phrase: literally, whole, and in any case. */
export function phraseMatcher(given: string): (phrase: string) => boolean {
  const text = fold(given);
  const isEdge = (index: number) => {
    WITHIN_WORD.lastIndex = index;
    return !WITHIN_WORD.test(text);
  };
  return (phrase) => {
    const wanted = fold(phrase);
    for (let at = text.indexOf(wanted); at !== -1; at = text.indexOf(wanted, at + 1)) {
      if (isEdge(at) && isEdge(at + wanted.length)) return true;
    }
    return false;
  };
}

/** What is left of a name without case, accents, spacing and the choice among letters that look the same. */
function skeletonOf(name: string): string {
  // Twice, since a letter's homoglyphs depend on its case.
  const plain = unhomoglyph(unhomoglyph(name.normalize('NFKD')).toLowerCase());
  return plain.replaceAll('i', 'l').replace(/[^\p{L}\p{N}]|\p{Default_Ignorable_Code_Point}/gu, '') || name;
}

export const looksLike = (name: string, other: string) => skeletonOf(name) === skeletonOf(other);
