import { isMap, isNode, isScalar, isSeq } from 'yaml';
import { describeIssues } from '#protocol';
import { numberProblem } from '#util/json-numbers';
import { messageOf } from '#util/text';
import { YamlText } from '#validation/yaml-text';
import { joinPath, nearestKnown } from './entries.js';
import { assertNoFaults, type Entry, type Fault, faultError } from './faults.js';
import type { Source } from './source.js';

const startOf = (node: unknown): number => (isNode(node) ? (node.range?.[0] ?? 0) : 0);

/** `marker` is where the part starts: its key, or else the node itself. */
type OnPart = (path: string, marker: unknown, node: unknown) => void;

function forEachPart(node: unknown, onPart: OnPart, path = '', marker = node): void {
  onPart(path, marker, node);
  if (isSeq(node))
    node.items.forEach((item, index) => forEachPart(item, onPart, joinPath(path, `[${index}]`)));
  if (isMap(node))
    node.items.forEach(({ key, value }) => forEachPart(value, onPart, joinPath(path, String(key)), key));
}

function problemWith(node: unknown): string | undefined {
  const { value, source = '' } = isScalar(node) ? node : {};
  // `.nan` and `.inf` are refused later, with whatever else JSON lacks.
  if (typeof value !== 'number' || !/\d/.test(source)) return undefined;
  return numberProblem(/^0[xo]/.test(source) ? BigInt(source).toString() : source);
}

/** A text that knows the line of each value. */
class Outline extends YamlText {
  private offsets?: Map<string, number>;

  lineOf(path = ''): number {
    if (!this.offsets) {
      const offsets = new Map<string, number>();
      forEachPart(this.documents[0]?.contents, (part, marker) => offsets.set(part, startOf(marker)));
      this.offsets = offsets;
    }
    return this.lineAt(nearestKnown(this.offsets, path) ?? 0);
  }

  inexactNumbers(): Fault[] {
    const faults: Fault[] = [];
    forEachPart(this.documents[0]?.contents, (path, marker, node) => {
      const message = problemWith(marker) ?? problemWith(node);
      if (message)
        faults.push({ line: this.lineAt(startOf(marker)), message: describeIssues([{ path, message }]) });
    });
    return faults;
  }
}

export function readYaml({ name, text }: Source): Entry {
  const outline = new Outline(text);
  const [document, second] = outline.documents;
  if (!document) throw faultError(name, [{ line: 1, message: 'The file holds no data.' }]);

  const fault = outline.syntaxFault();
  if (fault) throw faultError(name, [fault]);
  if (second) {
    const message = 'A second YAML document starts here. Make one list or mapping of them.';
    throw faultError(name, [{ line: outline.lineAt(second.range[0]), message }]);
  }
  assertNoFaults(name, [...outline.valueFaults(), ...outline.inexactNumbers()]);

  try {
    return { value: document.toJS() as unknown, lineOf: (path) => outline.lineOf(path) };
  } catch (error) {
    throw faultError(name, [{ line: outline.lineOf(), message: messageOf(error) }]);
  }
}
