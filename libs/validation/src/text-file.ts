/** Around text that was copied from a chat or a README. Its lines stay, empty, to keep the count. */
const FENCED = /^(\s*)```\w*(\n[^]*\n)```\s*$/;

/** Throws for any other encoding, which would otherwise turn `café` into `caf�`. Drops a byte-order mark. */
export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    throw new Error('It is not UTF-8 text. Save it as UTF-8.', { cause: error });
  }
}

/** The text of a file of data or settings, with "\n" for every line end. */
export function textOfFile(bytes: Uint8Array): string {
  return decodeUtf8(bytes).replace(/\r\n?/g, '\n').replace(FENCED, '$1$2');
}
