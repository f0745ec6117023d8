// Writes a package's exports, and every type of ours that they lead to, as one declaration file with a namespace for each module.
import ts from 'typescript';
import { isOptional, isOurs, isPublic, isReadonly } from './program.js';
import { withAliases, withoutUndefined } from './shorten.js';

const { SymbolFlags, TypeFormatFlags } = ts;
const WHOLE = TypeFormatFlags.NoTruncation | TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
const NAMED = SymbolFlags.Class | SymbolFlags.Interface | SymbolFlags.TypeAlias;
const SHORTEST_SHARED = 50;

/** Where another package's type is imported from. A global type has no such place. */
function packageOf({ declarations: [node] }) {
  if (ts.findAncestor(node, (parent) => ts.isModuleDeclaration(parent) && parent.name.text === 'global'))
    return undefined;
  const ambient = ts.findAncestor(
    node,
    (parent) => ts.isModuleDeclaration(parent) && ts.isStringLiteral(parent.name),
  );
  if (ambient) return ambient.name.text;
  const source = node.getSourceFile();
  return ts.isExternalModule(source)
    ? /.*\/node_modules\/((@[^/]+\/)?[^/]+)/.exec(source.fileName)[1]
    : undefined;
}

class Printer {
  readonly declarations = new Map();
  readonly aliases = new Map();
  readonly imports = new Map();
  private readonly visited = new Set();

  /** `values` are the symbols that are exported as values. Of any other class, a program sees only instances. */
  constructor(
    private readonly checker,
    private readonly values,
  ) {}

  add(symbol) {
    if (this.declarations.has(symbol)) return;
    this.declarations.set(symbol, '');
    this.declarations.set(symbol, this.declare(symbol));
  }

  private declare(symbol) {
    const { checker } = this;
    if (!(symbol.flags & NAMED))
      return `const ${symbol.name}: ${this.print(checker.getTypeOfSymbol(symbol))};`;
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    const parameters = symbol.declarations[0].typeParameters?.map((node) => this.typeParameter(node));
    const title = `${symbol.name}${parameters ? `<${parameters.join(', ')}>` : ''}`;
    if (symbol.flags & SymbolFlags.TypeAlias) {
      const body = this.print(type, TypeFormatFlags.InTypeAlias);
      if (!parameters && body.length >= SHORTEST_SHARED && !this.aliases.has(body))
        this.aliases.set(body, title);
      return `type ${title} = ${body};`;
    }

    const isClass = this.values.has(symbol) && symbol.flags & SymbolFlags.Class;
    const statics = isClass ? checker.getTypeOfSymbol(symbol) : undefined;
    const bases = this.foreignBases(type).map((base) => this.print(base));
    const lines = [
      ...(statics?.getConstructSignatures() ?? []).map((signature) => this.constructorOf(signature)),
      ...(statics ? this.members(statics).map((member) => `static ${member}`) : []),
      ...type.getCallSignatures().map((signature) => this.signature(signature)),
      ...checker
        .getIndexInfosOfType(type)
        .map((index) => `[key: ${this.print(index.keyType)}]: ${this.print(index.type)}`),
      ...this.members(type),
    ];
    const heading = `${isClass ? 'class' : 'interface'} ${title}${bases.length > 0 ? ` extends ${bases.join(', ')}` : ''}`;
    return [`${heading} {`, ...lines.map((line) => `  ${line};`), '}'].join('\n');
  }

  /** Members that are inherited from our own types are written out. */
  private foreignBases(type) {
    return ((type.target ?? type).getBaseTypes() ?? []).flatMap((base) =>
      base.symbol?.flags & NAMED && !isOurs(base.symbol) ? [base] : this.foreignBases(base),
    );
  }

  private members(type) {
    const { checker } = this;
    const members = type.getProperties().filter((member) => isOurs(member) && isPublic(member));
    return members.map((member) => {
      const name = `${isReadonly(member) ? 'readonly ' : ''}${checker.symbolToString(member)}`;
      return `${name}${isOptional(member) ? '?' : ''}: ${this.print(checker.getTypeOfSymbol(member))}`;
    });
  }

  private typeParameter({ name, constraint, default: fallback }) {
    const part = (prefix, node) =>
      node ? ` ${prefix} ${this.print(this.checker.getTypeFromTypeNode(node))}` : '';
    return name.text + part('extends', constraint) + part('=', fallback);
  }

  private constructorOf(signature) {
    if (!isPublic({ name: '', valueDeclaration: signature.declaration })) return 'private constructor()';
    const text = this.signature(signature);
    return `constructor${text.slice(text.indexOf('('), text.lastIndexOf('): ') + 1)}`;
  }

  private signature(signature) {
    for (const part of this.partsOfSignature(signature)) this.follow(part);
    return this.checker.signatureToString(signature, undefined, WHOLE);
  }

  private print(type, flags = 0) {
    this.follow(type);
    return this.checker.typeToString(type, undefined, WHOLE | flags);
  }

  private partsOfSignature(signature) {
    const bounds = (signature.typeParameters ?? []).flatMap((type) => [
      type.getConstraint(),
      type.getDefault(),
    ]);
    const parameters = signature.parameters.map((parameter) => this.checker.getTypeOfSymbol(parameter));
    return [...bounds.filter(Boolean), ...parameters, signature.getReturnType()];
  }

  private follow(type) {
    if (this.visited.has(type)) return;
    this.visited.add(type);
    const { checker } = this;
    for (const symbol of [type.aliasSymbol, type.symbol].filter((one) => one?.flags & NAMED)) {
      if (isOurs(symbol)) this.add(symbol);
      else if (packageOf(symbol)) this.imports.set(symbol.name, packageOf(symbol));
    }
    const parts = [...(type.aliasTypeArguments ?? []), ...(type.origin?.types ?? []), ...(type.types ?? [])];
    if (type.objectFlags & ts.ObjectFlags.Reference) parts.push(...checker.getTypeArguments(type));
    else if (type.flags & ts.TypeFlags.Object && !(type.symbol?.flags & NAMED)) {
      parts.push(...type.getProperties().map((member) => checker.getTypeOfSymbol(member)));
      parts.push(...checker.getIndexInfosOfType(type).map((index) => index.type));
      const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()];
      parts.push(...signatures.flatMap((signature) => this.partsOfSignature(signature)));
    }
    for (const part of parts) this.follow(part);
  }
}

/** `modules` are module symbols, by the name of the namespace that each is to have. */
export function printTypes(declarations, modules) {
  const exported = Object.values(modules).flatMap((module) => [...declarations.exportsOf(module).values()]);
  const values = new Set(exported.filter(({ isValue }) => isValue).map(({ symbol }) => symbol));
  const printer = new Printer(declarations.checker, values);
  const namespaces = Object.entries(modules).map(([namespace, module]) => {
    const names = [...declarations.exportsOf(module)].map(([name, { symbol, isValue }]) => {
      printer.add(symbol);
      return `${isValue ? '' : 'type '}${symbol.name === name ? name : `${symbol.name} as ${name}`}`;
    });
    return `export namespace ${namespace} {\n  export { ${names.sort().join(', ')} };\n}`;
  });
  const names = [...printer.declarations.keys()].map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new Error(`The exports lead to two types that are named ${repeated}. Rename one.`);

  const sorted = [...printer.declarations].sort(([one], [other]) => (one.name < other.name ? -1 : 1));
  const declared = sorted.map(([, text]) => text.replace(/^(?=class|const)/, 'declare '));
  const body = withoutUndefined(withAliases(declared.join('\n'), printer.aliases));
  const imports = [...printer.imports]
    .filter(([name]) => !names.includes(name) && new RegExp(`\\b${name}\\b`).test(body))
    .map(([name, from]) => `import type { ${name} } from '${from}';`);
  return `${[...imports, ...namespaces, body, 'export {};'].join('\n')}\n`;
}
