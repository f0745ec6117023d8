import { type Document, isMap, isNode, isSeq, visit } from 'yaml';
import { messageOf } from '#util/text';
import { parseYaml } from '#validation/yaml';
import { joinPath, nearestKnown } from './entries.js';
import { assertNoFaults, type Entry, type Fault, faultError } from './faults.js';
import type { Source } from './source.js';

const startOf = (node: unknown): number => (isNode(node) ? (node.range?.[0] ?? 0) : 0);

/** Notes where each value starts, by its path. */
function noteOffsets(node: unknown, path: string, offsets: Map<string, number>): void {
  const note = (step: string, marker: unknown, child: unknown) => {
    offsets.set(joinPath(path, step), startOf(marker));
    noteOffsets(child, joinPath(path, step), offsets);
  };
  if (isSeq(node)) node.items.forEach((item, index) => note(`[${index}]`, item, item));
  if (isMap(node)) node.items.forEach(({ key, value }) => note(String(key), key, value));
}

/** A parsed text that knows its lines. */
class Outline {
  readonly documents: Document.Parsed[];
  readonly lineAt: (offset: number) => number;
  private offsets?: Map<string, number>;

  constructor(text: string) {
    const { documents, lineAt } = parseYaml(text, { merge: true });
    this.lineAt = lineAt;
    // A last "---" starts a document with nothing in it.
    this.documents = documents.filter(
      ({ contents, errors }) => errors.length > 0 || contents?.range[0] !== contents?.range[1],
    );
  }

  lineOf(path = ''): number {
    if (!this.offsets) {
      const root = this.documents[0]?.contents;
      this.offsets = new Map([['', startOf(root)]]);
      noteOffsets(root, '', this.offsets);
    }
    return this.lineAt(nearestKnown(this.offsets, path) ?? 0);
  }
}

/** YAML would read the postcode 01234 as the number 1234. */
function lostZeros(document: Document.Parsed, outline: Outline): Fault[] {
  // By node, since each alias of one leads to it again.
  const faults = new Map<unknown, Fault>();
  visit(document, {
    Scalar(_key, node) {
      const { value, source = '' } = node;
      if (typeof value !== 'number' || !/^0\d+$/.test(source)) return;
      const message = `${source} could be text or the number ${value}. Put it in quotes, or drop the leading zero.`;
      faults.set(node, { line: outline.lineAt(startOf(node)), message });
    },
  });
  return [...faults.values()];
}

/** The parser's messages do not name the two causes that cannot be seen in an editor. */
function unseenCause(text: string, line: number): string {
  const near = text
    .split('\n')
    .slice(line - 1, line + 1)
    .join('\n');
  if (/^ *\t/m.test(near)) return '. Indent with spaces, not tabs.';
  return /(^ *|[:-])\u00a0/m.test(near) ? '. Replace the no-break space here with a plain one.' : '';
}

export function readYaml({ name, text }: Source): Entry {
  const outline = new Outline(text);
  const [document, second] = outline.documents;
  if (!document) throw faultError(name, [{ line: 1, message: 'The file holds no data.' }]);

  // The errors after the first mostly follow from it.
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) {
    const line = outline.lineAt(problem.pos[0]);
    const isPastLimit = problem.code === 'RESOURCE_EXHAUSTION';
    const message = isPastLimit
      ? `${problem.message}.`
      : `This is not valid YAML: ${problem.message}${unseenCause(text, line)}`;
    throw faultError(name, [{ line, message }]);
  }
  if (second) {
    const message = 'A second YAML document starts here. Make one list or mapping of them.';
    throw faultError(name, [{ line: outline.lineAt(second.range[0]), message }]);
  }
  assertNoFaults(name, lostZeros(document, outline));

  try {
    return { value: document.toJS() as unknown, lineOf: (path) => outline.lineOf(path) };
  } catch (error) {
    throw faultError(name, [{ line: outline.lineOf(), message: messageOf(error) }]);
  }
}
