// The one reader of the YAML that people write: tasks, schedules, agents and godmode.yaml.
import { readFileSync, statSync } from 'node:fs';
import { type Document, type Scalar, visit, type YAMLError } from 'yaml';
import { textOfFile } from './text-file.js';
import { assertYamlSize, parseYaml } from './yaml.js';

export interface YamlFault {
  line: number;
  message: string;
}

const NO_BREAK = '[\\u00a0\\u2007\\u202f]';
/** Where only a plain space separates or indents. YAML takes any other for a part of the text. */
const MISPLACED_SPACE = new RegExp(`(^ *-?|:)${NO_BREAK}|${NO_BREAK}(#|$)`, 'm');
const REPLACE_SPACE = 'Replace the no-break space here with a plain one';

/** A parsed text that knows its lines and its faults. */
export class YamlText {
  readonly documents: Document.Parsed[];
  readonly lineAt: (offset?: number) => number;

  constructor(
    private readonly text: string,
    options: { stringKeys?: boolean } = {},
  ) {
    const { documents, lineAt } = parseYaml(text, { merge: true, ...options });
    this.lineAt = lineAt;
    // A last "---" starts a document with nothing in it.
    this.documents = documents.filter(
      ({ contents, errors }) => errors.length > 0 || contents?.range[0] !== contents?.range[1],
    );
  }

  /** Throws if the file is too large or is not UTF-8. */
  static read(path: string, options?: { stringKeys?: boolean }): YamlText {
    assertYamlSize(statSync(path).size);
    return new YamlText(textOfFile(readFileSync(path)), options);
  }

  /** The first reason why the text does not have the structure that it seems to. Later ones mostly follow from it. */
  syntaxFault(): YamlFault | undefined {
    const nul = this.text.indexOf('\0');
    if (nul >= 0)
      return { line: this.lineAt(nul), message: 'YAML allows no NUL character. Save the file as UTF-8.' };
    const [error] = this.documents.flatMap(({ errors }) => errors);
    if (error) return this.explain(error);
    for (const { type, range } of this.scalars()) {
      const index =
        type === 'PLAIN' && range ? this.text.slice(range[0], range[1]).search(MISPLACED_SPACE) : -1;
      if (range && index >= 0)
        return {
          line: this.lineAt(range[0] + index),
          message: `${REPLACE_SPACE}, or put the text in quotes.`,
        };
    }
    return undefined;
  }

  /** Values that would not be read as they are written. */
  valueFaults(): YamlFault[] {
    const [warning] = this.documents.flatMap(({ warnings }) => warnings);
    if (warning) return [this.explain(warning)];
    return [...this.scalars()].flatMap((scalar) => {
      const message = changeIn(scalar);
      return message ? [{ line: this.lineAt(scalar.range?.[0]), message }] : [];
    });
  }

  /** Call it only for documents with no errors. Each alias of a node leads to it again, so this is a set. */
  private scalars(): Set<Scalar> {
    const scalars = new Set<Scalar>();
    for (const document of this.documents)
      visit(document, { Scalar: (_key, node) => void scalars.add(node) });
    return scalars;
  }

  private explain({ code, message, pos }: YAMLError): YamlFault {
    const line = this.lineAt(pos[0]);
    if (code === 'RESOURCE_EXHAUSTION') return { line, message: `${message}.` };
    return { line, message: `This is not valid YAML: ${message}${this.unseenCause(line)}` };
  }

  /** The parser's messages do not name the two causes that cannot be seen in an editor. */
  private unseenCause(line: number): string {
    const near = this.text
      .split('\n')
      .slice(line - 1, line + 1)
      .join('\n');
    if (/^ *\t/m.test(near)) return '. Indent with spaces, not tabs.';
    return MISPLACED_SPACE.test(near) ? `. ${REPLACE_SPACE}.` : '';
  }
}

/** YAML would read the postcode 01234 as the number 1234. */
function changeIn({ value, source = '' }: Scalar): string | undefined {
  if (typeof value !== 'number' || !/^0\d+$/.test(source)) return undefined;
  return `${source} could be text or the number ${value}. Put it in quotes, or drop the leading zero.`;
}
