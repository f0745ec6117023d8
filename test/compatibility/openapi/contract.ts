// The part of an OpenAPI document that programs depend on, which is what is stored for a release.
import { createHash } from 'node:crypto';
import { Document, isMap, isScalar, visit } from 'yaml';

const PROSE = ['description', 'summary', 'title', 'example', 'examples', 'externalDocs', 'deprecated'];
/** The keys of these are names, so a field may be called "description". */
const NAMING = ['properties', 'schemas', 'headers'];
const VERBATIM = ['default', 'enum', 'security'];
const LONGEST_PATTERN = 60;
const LONGEST_LINE = 180;

const digestOf = (text) => `sha256:${createHash('sha256').update(text).digest('hex').slice(0, 8)}`;

/** zod gives every integer these bounds. */
const isImplied = (key, value) =>
  (key === 'maximum' && value === Number.MAX_SAFE_INTEGER) ||
  (key === 'minimum' && value === Number.MIN_SAFE_INTEGER);

function condense(node, keysAreNames = false) {
  if (Array.isArray(node)) return node.map((item) => condense(item));
  if (typeof node !== 'object' || node === null) return node;
  const entries = Object.entries(node).flatMap(([key, value]) => {
    if (keysAreNames) return [[key, condense(value)]];
    if (PROSE.includes(key) || isImplied(key, value)) return [];
    if (VERBATIM.includes(key)) return [[key, value]];
    if (key === 'pattern' && value.length > LONGEST_PATTERN) return [[key, digestOf(value)]];
    return [[key, condense(value, key === 'responses' || NAMING.includes(key))]];
  });
  return Object.fromEntries(entries);
}

export const contractOf = ({ openapi, servers, security, paths, components }) =>
  condense({ openapi, servers, security, paths, components });

/** As YAML, with whatever fits on one line. */
export function printContract(contract) {
  const document = new Document(contract, { sortMapEntries: true, aliasDuplicateObjects: false });
  visit(document, {
    Collection(_key, node) {
      const isPlainList = !isMap(node) && node.items.every(isScalar);
      node.flow = isPlainList || JSON.stringify(node).length <= LONGEST_LINE;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
