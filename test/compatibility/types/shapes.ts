// Reads TypeScript types as the shapes that compare.ts describes. A name of ours is only a label, and is never compared.
import ts from 'typescript';
import { isOptional, isOurs, isPublic, isReadonly } from './program.js';

const { TypeFlags, SymbolFlags } = ts;

/** A program gets these from the package and hands them back, as to `formTeam`, so a new member asks nothing of it. */
const PROVIDED = [
  'Client',
  'Context',
  'Member',
  'Memory',
  'StartContext',
  'Task',
  'TaskError',
  'Tender',
  'ToolContext',
];

/** The second case is a part of one, such as `Pick<Context, 'ask'>`. */
function isProvided(name, members) {
  const isFromProvided = ({ declarations }) => PROVIDED.includes(declarations?.[0]?.parent.name?.text);
  return PROVIDED.includes(name) || (members.length > 0 && members.every(isFromProvided));
}

/** Its position, so that it may be renamed. */
function kindOfTypeParameter(type) {
  const node = type.symbol.declarations[0];
  if (!ts.isTypeParameterDeclaration(node)) return 'this';
  const owner = ts.isFunctionLike(node.parent) ? 'function' : 'type';
  return `the ${owner}'s type parameter ${node.parent.typeParameters?.indexOf(node) + 1}`;
}

export class TypeShapes {
  private readonly variants = new Map();
  /** Exported names, by symbol and by declared type. */
  readonly names = new Map();

  constructor(private readonly checker) {}

  of(type, isOptional = false) {
    const parts = type.isUnion() ? type.types : [type];
    const ignored = TypeFlags.Never | (isOptional ? TypeFlags.Undefined : 0);
    const variants = parts.filter(({ flags }) => !(flags & ignored)).map((part) => this.variantOf(part));
    return { name: type.isUnion() ? this.nameOf(type) : undefined, variants };
  }

  /** A program gives type arguments, and leaves out those that have a default. */
  typeParameters(nodes = []) {
    const typeAt = (node) => (node ? this.checker.getTypeFromTypeNode(node) : this.checker.getUnknownType());
    const members = {};
    for (const [index, node] of nodes.entries()) {
      const shape = this.of(typeAt(node.constraint));
      members[`<${index}>`] = {
        label: `<${node.name.text}>`,
        shape,
        isRequired: !node.default,
        isParameter: true,
      };
      if (!node.default) continue;
      // The default may be given or got, so it is compared in both directions.
      const fallback = { label: `<${node.name.text} = …>`, shape: this.of(typeAt(node.default)) };
      Object.assign(members, {
        [`<${index}=in>`]: { ...fallback, isParameter: true },
        [`<${index}=out>`]: fallback,
      });
    }
    return members;
  }

  private nameOf(type) {
    const isInstance =
      type.objectFlags & ts.ObjectFlags.ClassOrInterface || type.objectFlags & ts.ObjectFlags.Reference;
    return (
      this.names.get(type.aliasSymbol) ??
      this.names.get(type) ??
      (isInstance ? this.names.get(type.symbol) : undefined)
    );
  }

  private variantOf(type) {
    if (!this.variants.has(type)) this.variants.set(type, this.read(type));
    return this.variants.get(type);
  }

  private read(type) {
    const { checker } = this;
    if (type.flags & (TypeFlags.Unknown | TypeFlags.Void)) return { kind: 'unknown' };
    if (type.flags & TypeFlags.BooleanLiteral)
      return { kind: 'boolean', value: checker.typeToString(type) === 'true' };
    if (type.isStringLiteral() || type.isNumberLiteral())
      return { kind: typeof type.value, value: type.value };
    if (type.flags & TypeFlags.TypeParameter) return { kind: kindOfTypeParameter(type) };
    const isObject = (type.isIntersection() ? type.types : [type]).every(
      ({ flags }) => flags & TypeFlags.Object,
    );
    if (!isObject) return { kind: checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation) };

    if (checker.isArrayType(type)) {
      const constraints = type.symbol.name === 'Array' ? { mutable: true } : {};
      return this.lazily({ kind: 'array', constraints }, () => this.typeArguments(type, () => '[]'));
    }
    if (checker.isTupleType(type)) {
      const constraints = { elements: type.target.elementFlags, mutable: !type.target.readonly || undefined };
      return this.lazily({ kind: 'tuple', constraints }, () =>
        this.typeArguments(type, (index) => `[${index}]`),
      );
    }
    // Another package's class or interface, such as Promise, is compared by its name and its type arguments.
    if (type.symbol?.flags & (SymbolFlags.Class | SymbolFlags.Interface) && !isOurs(type.symbol))
      return this.lazily({ kind: type.symbol.name }, () =>
        this.typeArguments(type, (index) => (index ? `<${index}>` : '')),
      );

    const constructors = type
      .getConstructSignatures()
      .filter(({ declaration }) => isPublic({ name: '', valueDeclaration: declaration }));
    const signatures = [
      ...type.getCallSignatures().map((signature) => this.signature('function', signature)),
      ...constructors.map((signature) => this.signature('constructor', signature)),
    ];
    const kind = signatures.length > 0 ? 'function' : 'object';
    const name = this.nameOf(type);
    const variant = { kind, name, signatures, isProvided: isProvided(name, type.getProperties()) };
    return this.lazily(variant, () => this.properties(type));
  }

  /** Members are read late, since a type may refer to itself. */
  private lazily(variant, readMembers) {
    let members;
    return Object.defineProperty(variant, 'members', { get: () => (members ??= readMembers()) });
  }

  private typeArguments(type, stepOf) {
    const count = type.target?.typeParameters?.length ?? 0;
    const types = count > 0 ? this.checker.getTypeArguments(type).slice(0, count) : [];
    return Object.fromEntries(types.map((part, index) => [stepOf(index), { shape: this.of(part) }]));
  }

  private properties(type) {
    const { checker } = this;
    const members = {};
    for (const member of type.getProperties().filter(isPublic)) {
      if (member.flags & SymbolFlags.Prototype) continue;
      const name = member.name.startsWith('__@') ? checker.symbolToString(member) : `.${member.name}`;
      const shape = this.of(checker.getTypeOfSymbol(member), isOptional(member));
      members[name] = { shape, isRequired: !isOptional(member), isReadonly: isReadonly(member) };
    }
    for (const index of checker.getIndexInfosOfType(type))
      members[`[${checker.typeToString(index.keyType)}]`] = { shape: this.of(index.type) };
    return members;
  }

  private signature(kind, signature) {
    const { checker } = this;
    return this.lazily({ kind }, () => {
      const members = this.typeParameters(signature.declaration?.typeParameters);
      // A call gives either no type argument or all that are required, so the first is never required.
      if (members['<0>']) members['<0>'].isRequired = false;
      for (const [index, parameter] of signature.parameters.entries()) {
        const node = parameter.valueDeclaration;
        const isRest = Boolean(node?.dotDotDotToken);
        const isOptional = Boolean(node && checker.isOptionalParameter(node));
        members[`(${isRest ? '...' : ''}${index})`] = {
          label: node && !ts.isIdentifier(node.name) ? `(argument ${index + 1})` : `(${parameter.name})`,
          shape: this.of(checker.getTypeOfSymbol(parameter), isOptional),
          isRequired: !isOptional && !isRest,
          isParameter: true,
        };
      }
      members['()'] = { shape: this.of(signature.getReturnType()) };
      return members;
    });
  }
}
