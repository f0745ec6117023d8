// Reads godmode.yaml, and reports each mistake by its file, line and field.
import { existsSync } from 'node:fs';
import { Document, isMap, isNode, isScalar, isSeq } from 'yaml';
import type { z } from 'zod';
import { SetupError } from '#protocol';
import { formatPath } from '#util/json';
import { messageOf } from '#util/text';
import { YamlText } from '#validation/yaml-text';

const DEFAULT_FILE = 'godmode.yaml';
const MAX_PROBLEMS = 10;

interface Problem {
  path: PropertyKey[];
  message: string;
}

function explain(issue: z.core.$ZodIssue): Problem[] {
  const { path } = issue;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({ path: [...path, key], message: 'unknown field' }));
  }
  return (issue.code === 'invalid_key' ? issue.issues : [issue]).map(({ message }) => ({ path, message }));
}

/** Where a field is written or, if it is missing, the nearest one above it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const above = path.slice(0, -1);
  const parent = document.getIn(above, true);
  let node: unknown;
  if (isSeq(parent)) node = parent.items[Number(path.at(-1))];
  if (isMap(parent)) node = parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key;
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, above);
}

function tryRead<Result>(file: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new SetupError(`Cannot read ${file}: ${messageOf(error)}`);
  }
}

/** A file that was named must exist. The default one need not. */
export function readConfigFile<Schema extends z.ZodType>(
  named: string | undefined,
  schema: Schema,
): z.output<Schema> {
  if (!named && !existsSync(DEFAULT_FILE)) return schema.parse({});
  const file = named ?? DEFAULT_FILE;
  const yaml = tryRead(file, () => YamlText.read(file, { stringKeys: true }));
  const at = (offset: number) => `${file}:${yaml.lineAt(offset)}`;
  const [document = new Document(), second] = yaml.documents;
  const fault = yaml.syntaxFault() ?? yaml.valueFaults()[0];
  if (fault) throw new SetupError(`${file}:${fault.line}: ${fault.message}`);
  if (second) throw new SetupError(`${at(second.range[0])}: A second YAML document starts here.`);

  const result = schema.safeParse(tryRead(file, (): unknown => document.toJS() ?? {}));
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap(explain).slice(0, MAX_PROBLEMS);
  const lines = problems.map(({ path, message }) =>
    [at(offsetOf(document, path)), formatPath(path), message].filter(Boolean).join(': '),
  );
  throw new SetupError(lines.join('\n'));
}
