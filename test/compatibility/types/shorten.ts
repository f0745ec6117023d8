// Takes out of printed declarations what the checker repeats.
import ts from 'typescript';

/** The checker writes a type that zod infers in full each time, so its name is put back. */
export function withAliases(text, aliases) {
  let result = text;
  for (const [body, name] of [...aliases].sort(([one], [other]) => other.length - one.length)) {
    const definition = `type ${name} = ${body};`;
    if (!result.includes(definition)) continue;
    result = result
      .split(definition)
      .map((part) => part.replaceAll(body, name))
      .join(definition);
  }
  return result;
}

/** `a?: string | undefined` becomes `a?: string`. */
export function withoutUndefined(text) {
  const source = ts.createSourceFile('types.d.ts', text, ts.ScriptTarget.Latest);
  const kept = [];
  let from = 0;
  const visit = (node) => {
    ts.forEachChild(node, visit);
    const types = node.questionToken && node.type?.types;
    if (!types || types.at(-1).kind !== ts.SyntaxKind.UndefinedKeyword) return;
    kept.push(text.slice(from, types.at(-2).end));
    from = node.type.end;
  };
  visit(source);
  return kept.join('') + text.slice(from);
}
