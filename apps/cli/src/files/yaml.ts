import { isMap, isNode, isSeq } from 'yaml';
import { messageOf } from '#util/text';
import { YamlText } from '#validation/yaml-text';
import { joinPath, nearestKnown } from './entries.js';
import { assertNoFaults, type Entry, faultError } from './faults.js';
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

/** A text that knows the line of each value. */
class Outline extends YamlText {
  private offsets?: Map<string, number>;

  lineOf(path = ''): number {
    if (!this.offsets) {
      const root = this.documents[0]?.contents;
      this.offsets = new Map([['', startOf(root)]]);
      noteOffsets(root, '', this.offsets);
    }
    return this.lineAt(nearestKnown(this.offsets, path) ?? 0);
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
  assertNoFaults(name, outline.valueFaults());

  try {
    return { value: document.toJS() as unknown, lineOf: (path) => outline.lineOf(path) };
  } catch (error) {
    throw faultError(name, [{ line: outline.lineOf(), message: messageOf(error) }]);
  }
}
