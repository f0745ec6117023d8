import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isMap, isScalar, isSeq, LineCounter, parseAllDocuments, type Document, type YAMLMap } from 'yaml';
import { z } from 'zod';
import { describeIssues, issuesOf } from '#protocol';
import { ALWAYS_HEALTHY } from '#sdk/worker/index';
import { type Command, runCommand } from '../running/command.js';
import type { Site } from '../site.js';
import { type AgentFile, declare, NOTHING_DEPLOYED } from './agent-file.js';
import { BadFile } from './problem.js';

// YAML reads an unquoted `5` or `true` as a number or a boolean; on a command line they are words.
const wordSchema = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const COMMAND_EXPECTED = 'must be a list of words, such as [python3, agent.py]';

const commandSchema = z.object({
  command: z
    .array(wordSchema, COMMAND_EXPECTED)
    .pipe(z.tuple([z.string(COMMAND_EXPECTED).min(1)], z.string())),
  stdout: z.enum(['json', 'text']).default('json'),
  mode: z
    .literal('dynamic', 'a command gets a fresh process for each attempt, so it is always dynamic')
    .optional(),
});

/** Each document is one definition or a list of them. Other YAML files, such as data, have none. */
function definitionsIn({ contents }: Document): YAMLMap[] {
  const nodes: unknown[] = isSeq(contents) ? contents.items : [contents];
  return nodes.filter(isMap).filter((node) => node.has('command') || (node === contents && node.has('name')));
}

export async function readYamlFile(site: Site, source: string): Promise<AgentFile> {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line;
  const documents = parseAllDocuments(await readFile(source, 'utf8'), { lineCounter, prettyErrors: false });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) throw new BadFile([{ file: source, line: lineAt(error.pos[0]), message: error.message }]);

  const found: Pick<AgentFile, 'declarations' | 'problems'> = { declarations: [], problems: [] };
  const commands: Command[] = [];
  for (const document of documents) {
    for (const node of definitionsIn(document)) {
      const { command, stdout, ...fields } = node.toJS(document) as Record<string, unknown>;
      const parsed = commandSchema.safeParse({ command, stdout, mode: fields.mode });
      const problems = parsed.success ? [] : [describeIssues(issuesOf(parsed.error))];
      const manifest = declare(
        found,
        source,
        { fields: { ...fields, mode: 'dynamic' }, problems },
        (field) => {
          const key = node.items
            .map((pair) => pair.key)
            .find((each) => isScalar(each) && each.value === field);
          return lineAt((isScalar(key) ? key : node).range?.[0]);
        },
      );
      if (manifest && parsed.success) {
        commands.push({
          manifest,
          argv: parsed.data.command,
          stdout: parsed.data.stdout,
          cwd: dirname(source),
        });
      }
    }
  }

  return {
    ...found,
    inputs: [source],
    deploy: (manifests) => ({
      ...NOTHING_DEPLOYED,
      agents: commands
        .filter(({ manifest }) => manifests.includes(manifest))
        .map((command) => ({
          manifest: command.manifest,
          condition: () => ALWAYS_HEALTHY,
          run: (assignment, control) => runCommand(site, command, assignment, control),
        })),
    }),
  };
}
