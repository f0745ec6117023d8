// Reads OpenAPI 3.0 schemas as the shapes that compare.ts describes.
const UNKNOWN = { variants: [{ kind: 'unknown' }] };

const kindOf = (value) => (value === null ? 'null' : typeof value);

export class SchemaShapes {
  private readonly named = new Map();

  constructor(private readonly schemas = {}) {}

  of(schema) {
    if (schema === undefined || schema === true) return UNKNOWN;
    return schema.$ref ? this.byName(schema.$ref.split('/').at(-1)) : { variants: this.variantsOf(schema) };
  }

  byName(name) {
    if (!this.named.has(name))
      this.named.set(name, { name, variants: this.variantsOf(this.schemas[name], name) });
    return this.named.get(name);
  }

  private variantsOf({ nullable, ...schema }, name?) {
    const variants = this.variantsWithoutNull(schema, name);
    return nullable ? [...variants, { kind: 'null' }] : variants;
  }

  private variantsWithoutNull(schema, name) {
    const { anyOf, oneOf, allOf, ...beside } = schema;
    // OpenAPI 3.0 wraps a reference in allOf to put a keyword beside it.
    const alternatives = anyOf ?? oneOf ?? (allOf?.length === 1 ? allOf : undefined);
    if (alternatives) {
      const variants = alternatives.flatMap((alternative) => this.of(alternative).variants);
      if (Object.keys(beside).length === 0) return variants;
      return variants.map((variant) =>
        Object.create(variant, { constraints: { value: { ...variant.constraints, ...beside } } }),
      );
    }
    if (schema.not && Object.keys(schema.not).length === 0) return [];

    const { type, enum: values, properties, required, additionalProperties, items, ...constraints } = schema;
    if (type === 'integer') constraints.integer = true;
    // With no type these say nothing of other values, so they may not change at all.
    if (!type)
      Object.assign(
        constraints,
        JSON.parse(JSON.stringify({ properties, required, additionalProperties, items })),
      );
    if (values)
      return values.map((value) => ({ kind: kindOf(value), value: value ?? undefined, constraints }));

    // Members are read late, since a schema may refer to itself.
    const readMembers = () => {
      if (type === 'array') return { '[]': { shape: this.of(items) } };
      return type === 'object' ? this.fieldsOf(properties, required, additionalProperties) : {};
    };
    let members;
    const kind = type === 'integer' ? 'number' : (type ?? 'unknown');
    return [
      {
        kind,
        name,
        constraints,
        get members() {
          return (members ??= readMembers());
        },
      },
    ];
  }

  private fieldsOf(properties = {}, required = [], others) {
    const fields = others === false ? {} : { '.*': { shape: this.of(others) } };
    for (const name of new Set([...Object.keys(properties), ...required]))
      fields[`.${name}`] = { shape: this.of(properties[name]), isRequired: required.includes(name) };
    return fields;
  }
}
