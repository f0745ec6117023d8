// Compares JSON Schema's keywords other than the structural ones. One that is not known here may not change at all.
import { isSame } from './same.js';

const UPPER_BOUNDS = ['maximum', 'maxLength', 'maxItems', 'maxProperties'];
const LOWER_BOUNDS = ['minimum', 'minLength', 'minItems', 'minProperties'];
/** Each allows fewer values when it is there. */
const RESTRICTIONS = [
  ...['pattern', 'format', 'multipleOf', 'uniqueItems', 'exclusiveMinimum', 'exclusiveMaximum'],
  ...['integer', 'mutable'],
];

function isHarmless(keyword, before, after, direction) {
  const [narrower, wider] = direction === 'input' ? [before, after] : [after, before];
  // A limit that is raised for requests is raised for their answers too.
  if (UPPER_BOUNDS.includes(keyword))
    return direction === 'output' || (after ?? Infinity) >= (before ?? Infinity);
  if (LOWER_BOUNDS.includes(keyword)) return (wider ?? -Infinity) <= (narrower ?? -Infinity);
  if (RESTRICTIONS.includes(keyword)) return wider === undefined;
  return keyword === 'default' && before === undefined;
}

function describe(keyword, before, after) {
  if (keyword === 'integer') return after ? 'must now be an integer' : 'may now have a fraction';
  if (keyword === 'mutable') return after ? 'no longer accepts a readonly array' : 'became a readonly array';
  const [from, to] = [before, after].map((value) => JSON.stringify(value) ?? 'none');
  return `changed its ${keyword} from ${from} to ${to}`;
}

export function constraintBreaks(before = {}, after = {}, direction) {
  return Object.keys({ ...before, ...after })
    .filter((keyword) => !isSame(before[keyword], after[keyword]))
    .filter((keyword) => !isHarmless(keyword, before[keyword], after[keyword], direction))
    .map((keyword) => describe(keyword, before[keyword], after[keyword]));
}
