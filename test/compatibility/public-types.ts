// Writes out the types that a module exports, and every type of ours that they lead to.
import ts from 'typescript';

const WHOLE = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
const NAMED = ts.SymbolFlags.Class | ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias;

const isOurs = (symbol) =>
  symbol?.declarations?.some((node) => !node.getSourceFile().fileName.includes('node_modules'));
const isPublic = ({ valueDeclaration: node }) =>
  !node || !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);

class Report {
  entries = new Map();
  private visited = new Set();

  constructor(private checker) {}

  add(symbol, name = symbol.name) {
    if (this.entries.has(symbol)) return;
    const { checker } = this;
    const lines = [];
    this.entries.set(symbol, lines);
    if (!(symbol.flags & NAMED)) {
      lines.push(`const ${name}: ${this.print(checker.getTypeOfSymbol(symbol))}`);
      return;
    }
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    const parameters = symbol.declarations[0].typeParameters?.map((node) => node.getText());
    const title = `type ${name}${parameters ? `<${parameters.join(', ')}>` : ''}`;
    if (symbol.flags & ts.SymbolFlags.TypeAlias) {
      lines.push(`${title} = ${this.print(type, ts.TypeFormatFlags.InTypeAlias)}`);
      return;
    }
    lines.push(title);
    const signatures = [
      ...checker.getTypeOfSymbol(symbol).getConstructSignatures(),
      ...type.getCallSignatures(),
    ];
    for (const signature of signatures)
      lines.push(`  ${checker.signatureToString(signature, undefined, WHOLE)}`);
    for (const member of type.getProperties().filter(isOurs).filter(isPublic)) {
      const mark = member.flags & ts.SymbolFlags.Optional ? '?' : '';
      lines.push(`  ${member.name}${mark}: ${this.print(checker.getTypeOfSymbol(member))}`);
    }
  }

  private print(type, flags = 0) {
    this.follow(type);
    return this.checker.typeToString(type, undefined, WHOLE | flags);
  }

  private follow(type) {
    if (this.visited.has(type)) return;
    this.visited.add(type);
    const { checker } = this;
    for (const symbol of [type.aliasSymbol, type.symbol]) {
      if (isOurs(symbol) && symbol.flags & NAMED) this.add(symbol);
    }
    const parts = [...(type.aliasTypeArguments ?? []), ...(type.types ?? [])];
    if (type.objectFlags & ts.ObjectFlags.Reference) parts.push(...checker.getTypeArguments(type));
    if (type.flags & ts.TypeFlags.Object && isOurs(type.symbol) && !(type.symbol.flags & NAMED)) {
      const signatures = type.getCallSignatures();
      const members = [...type.getProperties(), ...signatures.flatMap(({ parameters }) => parameters)];
      parts.push(...members.map((member) => checker.getTypeOfSymbol(member)));
      parts.push(...signatures.map((signature) => signature.getReturnType()));
    }
    for (const part of parts) this.follow(part);
  }
}

/** `files` are declaration files, by the names that users import them by. */
export function publicTypesOf(files) {
  const options = {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    stableTypeOrdering: true,
    skipLibCheck: true,
    types: ['node'],
  };
  const program = ts.createProgram(Object.values(files), options);
  const checker = program.getTypeChecker();
  const report = new Report(checker);
  const lists = Object.entries(files).map(([name, file]) => {
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    for (const symbol of exported) {
      report.add(
        symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
        symbol.name,
      );
    }
    return [`${name} exports`, ...exported.map((symbol) => `  ${symbol.name}`).sort()].join('\n');
  });
  return [...lists, ...[...report.entries.values()].map((lines) => lines.join('\n')).sort()].join('\n\n');
}
