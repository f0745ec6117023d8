import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './stack.js';

const HEADING_OR_BLOCK = /^#+ (?<title>[^\n]+)|^ *```(?<language>\w*)\n(?<code>.*?)^ *```$/gms;
const LANGUAGES = ['ts', 'typescript', 'js', 'yaml', 'yml'];
const IMPORT = /^import .*\n/gm;

/** A page's blocks, by default of TypeScript and YAML, each named by the page and the heading above it. */
export function blocksOf(page, languages = LANGUAGES) {
  const blocks = [];
  let heading;
  for (const { groups } of readFileSync(join(ROOT, page), 'utf8').matchAll(HEADING_OR_BLOCK)) {
    heading = groups.title ?? heading;
    if (languages.includes(groups.language)) blocks.push({ name: `${page}: ${heading}`, code: groups.code });
  }
  return blocks;
}

export const BLOCKS = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .flatMap((name) => blocksOf(`docs/${name}`));

/** Changes a block, and fails if it no longer has the text, so that no test goes to an address in the manual. */
export function swap(code, text, replacement) {
  if (!code.includes(text)) throw new Error(`The block no longer has "${text}":\n${code}`);
  return code.replace(text, replacement);
}

/** A module whose `run` is the block. `given` defines what the block takes for granted. */
export function moduleOf(code, { given = '', input = '_input', result = '' }) {
  return `${(code.match(IMPORT) ?? []).join('')}
    ${given}
    export async function run(${input}, ctx) {
      ${code.replace(IMPORT, '')}
      return ${result};
    }`;
}

/** Those that own-agent.spec.ts runs. */
export const OWN_AGENT_BLOCKS = BLOCKS.filter(({ name }) => name.startsWith('docs/own-agent.md'));

/** Those that guides.spec.ts runs. */
export const GUIDE_BLOCKS = [
  'docs/payments.md: The agent',
  'docs/deploying.md: The agent before',
  'docs/deploying.md: Patch one version',
  'docs/deploying.md: Or raise the version',
];
