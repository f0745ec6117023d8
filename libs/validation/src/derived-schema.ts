/** Marks a JSON Schema that was made from an agent's zod schema, which has the last word when the task runs. */
export const DERIVED = { 'x-derived': true };

export const isDerived = (schema: Record<string, unknown>) => schema['x-derived'] === true;
