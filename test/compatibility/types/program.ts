import ts from 'typescript';

const OPTIONS = {
  strict: true,
  module: ts.ModuleKind.NodeNext,
  stableTypeOrdering: true,
  types: ['node'],
};

export const isOurs = (symbol) =>
  symbol?.declarations?.some((node) => !node.getSourceFile().fileName.includes('/node_modules/')) ?? false;

const hasModifier = ({ valueDeclaration: node }, flags) =>
  Boolean(node && ts.getCombinedModifierFlags(node) & flags);

export const isPublic = (member) =>
  !hasModifier(member, ts.ModifierFlags.NonPublicAccessibilityModifier) && !member.name.startsWith('#');
export const isOptional = (member) => Boolean(member.flags & ts.SymbolFlags.Optional);
export const isReadonly = (member) =>
  hasModifier(member, ts.ModifierFlags.Readonly) ||
  (member.flags & ts.SymbolFlags.Accessor) === ts.SymbolFlags.GetAccessor;

/** Declaration files, read by one checker. `texts` has the contents of those that are not on disk. */
export class Declarations {
  readonly checker;
  private readonly program;

  constructor(files, texts = {}, options = {}) {
    const host = ts.createCompilerHost(OPTIONS);
    const { readFile, fileExists } = host;
    host.readFile = (file) => texts[file] ?? readFile(file);
    host.fileExists = (file) => file in texts || fileExists(file);
    host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
    this.program = ts.createProgram([...files, ...Object.keys(texts)], { ...OPTIONS, ...options }, host);
    this.checker = this.program.getTypeChecker();
  }

  moduleOf(file) {
    const source = this.program.getSourceFile(file);
    if (!source) throw new Error(`${file} is missing. Run \`npm run build\`.`);
    return this.checker.getSymbolAtLocation(source);
  }

  /** By name. A class that is exported with `export type` is no value. */
  exportsOf(module) {
    const { checker } = this;
    const values = checker.getTypeOfSymbol(module);
    const entries = checker.getExportsOfModule(module).map((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const isValue = Boolean(checker.getPropertyOfType(values, exported.name));
      return [exported.name, { symbol, isValue, isType: Boolean(symbol.flags & ts.SymbolFlags.Type) }];
    });
    return new Map(entries);
  }

  /** A name that does not resolve would hide every change to what it stood for. */
  assertCompiles(file) {
    const source = this.program.getSourceFile(file);
    const errors = [
      ...this.program.getSyntacticDiagnostics(source),
      ...this.program.getSemanticDiagnostics(source),
    ];
    const messages = errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '));
    if (messages.length > 0) throw new Error(`${file} does not compile:\n${messages.join('\n')}`);
  }
}
