import { matching } from './detector.js';

// Not every letter, since Chinese and Japanese put no space between an address and the words around it.
const LETTER = String.raw`\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{M}`;
const LOCAL = String.raw`[${LETTER}\d._%+\-]`;
const LABEL = String.raw`[${LETTER}\d\-]{1,63}`;

const ADDRESS = new RegExp(
  String.raw`(?<!${LOCAL})${LOCAL}+(?:'${LOCAL}+)?(?:@|%40)(?:${LABEL}\.){1,8}[${LETTER}]{2,24}`,
  'dgu',
);

export const emails = matching(ADDRESS);
