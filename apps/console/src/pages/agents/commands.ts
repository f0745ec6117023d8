const shellWord = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

/** The key is left to the shell, so that the line is safe to paste anywhere. */
export function curlLine(origin: string, request: object): string {
  return [
    `curl ${shellWord(`${origin}/v1/tasks`)}`,
    '-H "Authorization: Bearer $GODMODE_KEY"',
    "-H 'Prefer: wait=30'",
    `-d ${shellWord(JSON.stringify(request))}`,
  ].join(' \\\n  ');
}

export const FIRST_AGENT = `export default {
  name: 'hello',
  run: ({ name }) => ({ greeting: \`Hello, \${name}!\` }),
};`;

export function firstRunLine(tenant: string | undefined): string {
  const line = `npx godmode run hello '{"name": "Ada"}'`;
  return tenant === undefined ? line : `${line} --tenant ${shellWord(tenant)}`;
}
