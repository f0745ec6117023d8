import { Comparison, spellPath } from '../compare.js';
import { TypeShapes } from './shapes.js';

const typeParametersOf = ({ declarations }) =>
  declarations.find((node) => node.typeParameters)?.typeParameters;

function pairExports(declarations, releasedFile, modules) {
  return [...declarations.exportsOf(declarations.moduleOf(releasedFile))].flatMap(([entry, { symbol }]) => {
    const current = modules[entry] && declarations.exportsOf(modules[entry]);
    const module = `godmode/${entry}`;
    return [...declarations.exportsOf(symbol)].map(([name, old]) => ({
      module,
      name,
      old,
      now: current?.get(name),
    }));
  });
}

/** Leaves out a break that is also that of an export which it was reached through. */
function linesOf(breaks) {
  const spell = (name, path, message) => `\`${spellPath([name, ...path])}\` ${message}`;
  const all = new Set(breaks.map(({ name, path, message }) => spell(name, path, message)));
  const own = breaks.filter(({ name, path, message }) => {
    const isToldBy = (step, at) => {
      const theirs = step.name && spell(step.name, path.slice(at), message);
      return all.has(theirs) && theirs !== spell(name, path, message);
    };
    return !path.some(isToldBy);
  });
  return [
    ...new Set(own.map(({ module, name, path, message }) => `${module}: ${spell(name, path, message)}`)),
  ];
}

/** One line for each change that can break a program. `releasedFile` is what printTypes wrote for the same `modules`. */
export function typeBreaks(declarations, releasedFile, modules) {
  declarations.assertCompiles(releasedFile);
  const { checker } = declarations;
  const shapes = new TypeShapes(checker);
  const comparison = new Comparison();
  const pairs = pairExports(declarations, releasedFile, modules);
  for (const { name, old } of pairs.filter(({ old }) => old.isType))
    shapes.names.set(old.symbol, name).set(checker.getDeclaredTypeOfSymbol(old.symbol), name);

  const breaks = [];
  const compare = ({ module, name, old, now }, shapeOf, direction) => {
    const found = comparison.shapes(shapeOf(old.symbol), shapeOf(now.symbol), direction);
    breaks.push(...found.map((one) => ({ module, name, ...one })));
  };
  const valueShape = (symbol) => shapes.of(checker.getTypeOfSymbol(symbol));
  const typeShape = (symbol) => shapes.of(checker.getDeclaredTypeOfSymbol(symbol));
  const parametersShape = (symbol) => ({
    variants: [{ members: shapes.typeParameters(typeParametersOf(symbol)) }],
  });

  for (const pair of pairs) {
    const { module, name, old, now } = pair;
    const say = (message) => breaks.push({ module, name, path: [], message });
    if (!now) say('is no longer exported');
    else if (old.isValue && !now.isValue) say('is no longer a value');
    else if (old.isType && !now.isType) say('is no longer a type');
    if (old.isValue && now?.isValue) compare(pair, valueShape, 'output');
  }
  // The functions and classes have now shown which types a program gives, and which it gets.
  for (const pair of pairs.filter(({ old, now }) => old.isType && now?.isType)) {
    const { variants } = typeShape(pair.old.symbol);
    const isMet = (direction) =>
      comparison.met[direction].has(pair.name) ||
      variants.every((variant) => comparison.met[direction].has(variant.name ?? variant));
    if (isMet('input')) compare(pair, typeShape, 'input');
    if (isMet('output') || !isMet('input')) compare(pair, typeShape, 'output');
    compare(pair, parametersShape, 'output');
  }
  return linesOf(breaks);
}
