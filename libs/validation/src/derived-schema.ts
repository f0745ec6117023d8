/** Marks a JSON Schema that was generated from a zod schema. The zod schema itself is applied when the task runs. */
export const DERIVED = { 'x-derived': true };

export const isDerived = (schema: Record<string, unknown>) => schema['x-derived'] === true;
