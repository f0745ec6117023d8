// Parses YAML in time that is in proportion to its size. The library's own checks of repeated keys and of aliases take
// quadratic time, and the second refuses a file that merely uses one anchor a hundred times.
import {
  type Document,
  type ErrorCode,
  isAlias,
  isCollection,
  isNode,
  isPair,
  isScalar,
  LineCounter,
  type Node,
  parseAllDocuments,
  parseDocument,
  type ParseOptions,
  type SchemaOptions,
  YAMLParseError,
} from 'yaml';
import { LIMITS } from '#protocol/limits';
import { formatMegabytes } from '#util/text';

/** What a value counts for besides its text, so that empty ones add up too. */
const VALUE_BYTES = 16;
const TOO_DEEP = `It is nested more than ${LIMITS.jsonDepth} levels deep`;

/** Of a node, with its aliases written out. */
interface Extent {
  bytes: number;
  depth: number;
}

function errorAt(node: unknown, code: ErrorCode, message: string): YAMLParseError {
  const offset = (isNode(node) && node.range?.[0]) || 0;
  return new YAMLParseError([offset, offset + 1], code, message);
}

/** Replaces each alias with its anchor's node. Nothing is copied, so an alias bomb is only measured, never expanded. */
class AliasExpander {
  private readonly anchors = new Map<string, Node>();
  /** A node has none until all of it has been read. */
  private readonly extents = new Map<unknown, Extent>();
  private aliasBytes = 0;

  expand(document: Document.Parsed): void {
    this.anchors.clear();
    try {
      this.read(document.contents, 0, document);
    } catch (error) {
      if (!(error instanceof YAMLParseError)) throw error;
      document.errors.push(error);
    }
  }

  private read(node: unknown, level: number, document: Document): [unknown, Extent] {
    if (isAlias(node)) return this.follow(node.source, node, level);
    const anchor = isNode(node) && node.anchor;
    if (anchor) this.anchors.set(anchor, node);
    const extent = { bytes: VALUE_BYTES + (isScalar(node) ? (node.source?.length ?? 0) : 0), depth: 0 };

    if (isCollection(node)) {
      if (level >= LIMITS.jsonDepth) throw errorAt(node, 'RESOURCE_EXHAUSTION', TOO_DEEP);
      const take = (child: unknown) => {
        const [expanded, { bytes, depth }] = this.read(child, level + 1, document);
        extent.bytes += bytes;
        extent.depth = Math.max(extent.depth, depth + 1);
        return expanded;
      };
      const keys = new Set<unknown>();
      node.items = node.items.map((item) => {
        if (!isPair(item)) return take(item);
        const key = take(item.key);
        const name = isScalar(key) ? key.value : key;
        if (keys.has(name))
          document.errors.push(errorAt(item.key, 'DUPLICATE_KEY', 'Map keys must be unique'));
        keys.add(name);
        return Object.assign(item, { key, value: take(item.value) });
      });
    }
    if (anchor) this.extents.set(node, extent);
    return [node, extent];
  }

  private follow(name: string, alias: Node, level: number): [Node, Extent] {
    const node = this.anchors.get(name);
    if (!node) throw errorAt(alias, 'BAD_ALIAS', `The alias *${name} has no anchor &${name} before it`);
    const extent = this.extents.get(node);
    if (!extent) throw errorAt(alias, 'BAD_ALIAS', `The alias *${name} is inside what it stands for`);
    if (level + extent.depth > LIMITS.jsonDepth) throw errorAt(alias, 'RESOURCE_EXHAUSTION', TOO_DEEP);
    this.aliasBytes += extent.bytes;
    if (this.aliasBytes <= LIMITS.yamlAliasBytes) return [node, extent];
    const most = formatMegabytes(LIMITS.yamlAliasBytes);
    throw errorAt(alias, 'RESOURCE_EXHAUSTION', `Its aliases stand for more than ${most} of data`);
  }
}

type Options = Pick<ParseOptions & SchemaOptions, 'merge' | 'stringKeys' | 'lineCounter'>;

function parse(text: string, options: Options): Document.Parsed[] {
  try {
    return parseAllDocuments(text, { ...options, uniqueKeys: false, prettyErrors: false });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return [Object.assign(parseDocument(''), { errors: [errorAt(null, 'RESOURCE_EXHAUSTION', TOO_DEEP)] })];
  }
}

/** A document that has no `errors` is within the limits, and has no alias left in it. */
export function parseYaml(
  text: string,
  options: Options = {},
): { documents: Document.Parsed[]; lineAt: (offset?: number) => number } {
  const lineCounter = new LineCounter();
  const documents = parse(text, { ...options, lineCounter });
  const expander = new AliasExpander();
  for (const document of documents) {
    // The library reports deep nesting only as a stack overflow.
    for (const error of document.errors) if (error.code === 'RESOURCE_EXHAUSTION') error.message = TOO_DEEP;
    expander.expand(document);
  }
  return { documents, lineAt: (offset = 0) => lineCounter.linePos(offset).line };
}

/** Throws, so that a file past the limit need not be read. */
export function assertYamlSize(bytes: number, limit: number = LIMITS.yamlBytes): void {
  if (bytes <= limit) return;
  throw new Error(
    `It is larger than ${formatMegabytes(limit)}, which is the most for this kind of YAML file.`,
  );
}
