import { Comparison, spellPath } from '../compare.js';
import { isSame } from '../same.js';
import { SchemaShapes } from './shapes.js';

function operationsOf({ paths, security }) {
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => [
      `${method.toUpperCase()} ${path}`,
      { security, ...operation },
    ]),
  );
  return new Map(operations.sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** What goes in and comes out of an operation, by the words that a line names it with. */
function partsOf({ parameters = [], requestBody, responses }) {
  const parts = new Map();
  const add = (label, direction, { schema, required, style, explode }, noun = label) =>
    parts.set(label, { direction, schema, required, noun, encoding: [style, explode] });
  const addBodies = (noun, direction, { content = {}, required }) => {
    for (const [type, { schema }] of Object.entries(content))
      add(
        `${noun} body${type === 'application/json' ? '' : ` (${type})`}`,
        direction,
        { schema, required },
        noun,
      );
  };

  for (const parameter of parameters)
    add(`${parameter.in} parameter \`${parameter.name}\``, 'input', parameter);
  if (requestBody) addBodies('request', 'input', requestBody);
  for (const [status, response] of Object.entries(responses)) {
    const noun = `response ${status}`;
    if (!response.content) add(noun, 'output', {});
    else addBodies(noun, 'output', response);
    for (const [name, header] of Object.entries(response.headers ?? {}))
      add(`${noun} header \`${name}\``, 'output', header);
  }
  return parts;
}

/** Generated clients take their names from the id and the tags. */
function headingBreaks(before, after) {
  const isOpen = !after.security?.length;
  const isStillAccepted = (way) => after.security.some((other) => isSame(way, other));
  const keepsAccess = isOpen || (before.security?.length > 0 && before.security.every(isStillAccepted));
  return [
    before.operationId !== after.operationId &&
      `operationId changed from ${before.operationId} to ${after.operationId}`,
    ...(before.tags ?? []).map((tag) => !after.tags?.includes(tag) && `tag ${tag} was removed`),
    !keepsAccess && `now needs the credentials ${JSON.stringify(after.security)}`,
  ].filter(Boolean);
}

class DocumentComparison {
  private readonly comparison = new Comparison();
  private readonly shapes;
  /** A break in a named schema is told once, however many operations use the schema. */
  private readonly found = new Map();

  constructor(
    private readonly before,
    private readonly after,
  ) {
    this.shapes = [before, after].map(({ components }) => new SchemaShapes(components?.schemas));
  }

  lines() {
    const current = operationsOf(this.after);
    for (const [operation, old] of operationsOf(this.before)) {
      if (current.has(operation)) this.compareOperation(operation, old, current.get(operation));
      else this.report(operation, 'was removed');
    }
    this.compareComponents();
    return [...this.found.values()].map(({ places, text }) => {
      const [first, ...others] = places;
      return `${first}${others.length > 0 ? ` and ${others.length} more` : ''}: ${text}`;
    });
  }

  private report(place, text, cause = `${place} ${text}`) {
    if (!this.found.has(cause)) this.found.set(cause, { places: new Set(), text });
    this.found.get(cause).places.add(place);
  }

  private compareOperation(operation, before, after) {
    for (const text of headingBreaks(before, after)) this.report(operation, text);
    const [released, current] = [partsOf(before), partsOf(after)];
    for (const label of new Set([...released.keys(), ...current.keys()])) {
      const [old, now] = [released.get(label), current.get(label)];
      const say = (message) => this.report(operation, `${label} ${message}`);
      if (!now) {
        // A response that had no body may gain one.
        if (old.schema || !current.has(`${label} body`)) say('was removed');
        continue;
      }
      if (now.direction === 'input' && now.required && !old?.required)
        say(old ? 'became required' : 'is new and required');
      if (now.direction === 'output' && old?.required && !now.required) say('became optional');
      if (old && !isSame(old.encoding, now.encoding)) say('changed its style');
      if (old) this.compareSchemas(operation, label, old, now);
    }
  }

  private compareSchemas(place, label, old, now) {
    const [before, after] = [this.shapes[0].of(old.schema), this.shapes[1].of(now.schema)];
    for (const { path, message } of this.comparison.shapes(before, after, old.direction)) {
      const field = spellPath(path);
      const at = path.findLastIndex((step) => step.name);
      const cause =
        at < 0 ? undefined : [old.direction, path[at].name, spellPath(path.slice(at)), message].join();
      this.report(place, `${field ? `${old.noun} field \`${field}\`` : label} ${message}`, cause);
    }
  }

  private compareComponents() {
    const { before, after } = this;
    for (const key of ['openapi', 'servers'])
      if (!isSame(before[key], after[key])) this.report(key, `changed to ${JSON.stringify(after[key])}`);
    for (const [name, scheme] of Object.entries(before.components?.securitySchemes ?? {}))
      if (!isSame(scheme, after.components?.securitySchemes?.[name]))
        this.report(`security scheme ${name}`, 'changed');

    const used = JSON.stringify(before);
    for (const name of Object.keys(before.components?.schemas ?? {})) {
      const schema = { $ref: `#/components/schemas/${name}` };
      if (!after.components?.schemas?.[name]) this.report(`schema ${name}`, 'was removed');
      else if (!used.includes(JSON.stringify(schema.$ref)))
        for (const direction of ['input', 'output'])
          this.compareSchemas(
            `schema ${name}`,
            direction,
            { schema, direction, noun: direction },
            { schema },
          );
    }
  }
}

/** One line for each change between two contracts that can break a program. */
export const openApiBreaks = (released, current) => new DocumentComparison(released, current).lines();
