// Redacts a request that is passed through, whatever its fields: every text in it, except what is no text to the model.
import { redactArguments, secretRedactor, type BaseRedactor } from '#telemetry/redaction/index';
import type { JsonObject, NativeRequest } from './chat-params.js';
import { isSchema as isObject } from './providers/requests/schemas.js';

/** Names, ids, schemas, signatures and bytes. */
const KEPT =
  /^(model|type|role|name|(|call_|tool_call_|tool_use_)id|parameters|(input_)?schema|signature|encrypted_content|file_data|image_url)$/;

const holdsBytes = ({ type }: JsonObject) => type === 'base64' || type === 'redacted_thinking';

async function redactField(holder: JsonObject, key: string, redactors: BaseRedactor[]): Promise<unknown> {
  const value = holder[key];
  if (KEPT.test(key) || holdsBytes(holder)) return value;
  // A tool's arguments may have any of the names that are kept elsewhere.
  if (key === 'arguments' && typeof value === 'string')
    return redactors.reduce((json, redactor) => redactArguments(redactor, json), value);
  if (key === 'input' && String(holder.type).endsWith('tool_use'))
    return redactors.reduce((input, redactor) => redactor.data(input), value);
  return redact(value, holder.is_error === true ? [...redactors, secretRedactor] : redactors);
}

async function redact(value: unknown, redactors: BaseRedactor[]): Promise<unknown> {
  if (typeof value === 'string') {
    let text = value;
    for (const redactor of redactors) text = await redactor.longText(text);
    return text;
  }
  if (Array.isArray(value)) {
    const items: unknown[] = [];
    for (const item of value) items.push(await redact(item, redactors));
    return items;
  }
  if (!isObject(value)) return value;
  const fields: [string, unknown][] = [];
  for (const key of Object.keys(value)) fields.push([key, await redactField(value, key, redactors)]);
  return Object.fromEntries(fields);
}

/** The secrets in a tool's error are taken out too. */
export async function redactNative(native: NativeRequest, redactors: BaseRedactor[]): Promise<NativeRequest> {
  if (redactors.length === 0 && !native.hasToolErrors) return native;
  const { body, items, settings } = native;
  return { ...native, ...((await redact({ body, items, settings }, redactors)) as Partial<NativeRequest>) };
}
