import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Document, isMap, isScalar, isSeq, type YAMLMap } from 'yaml';
import { z } from 'zod';
import {
  type Container,
  containerSchema,
  describeIssues,
  imageAgentSchema,
  instructionsSchema,
  type Manifest,
  personaFileSchema,
  profileOf,
  wordsSchema,
} from '#protocol';
import type { LoadedAgent } from '#sdk/worker/index';
import { issuesOf } from '#validation/parse';
import { type YamlFault, YamlText } from '#validation/yaml-text';
import { type Command, runCommand } from '../running/command.js';
import type { WorkerContext } from '../worker-context.js';
import { type AgentFile, declare, NOTHING_DEPLOYED } from './agent-file.js';
import { type Hosted, loadHosted } from './hosted-agents.js';
import { AgentFileError, shownPath } from './problem.js';

const commandSchema = z.object({
  command: wordsSchema,
  stdout: z.enum(['json', 'text']).default('json'),
  mode: z
    .literal('dynamic', 'a command gets a fresh process for each attempt, so it is always dynamic')
    .optional(),
});

const imageSchema = z.object({
  ...containerSchema.shape,
  command: wordsSchema
    .transform((words): string[] => words)
    .pipe(containerSchema.shape.command.unwrap())
    .optional(),
  mode: imageAgentSchema.shape.mode,
});

/** A YAML agent has one of these fields in place of `run`. */
const KINDS = ['command', 'image', 'instructions', 'persona'];

interface Definition {
  fields: Record<string, unknown>;
  lineOf: (field: string) => number;
}

/** Each document is one definition or a list of them. Other YAML files, such as data, have none. */
function mapsIn(document: Document): YAMLMap[] {
  const { contents } = document;
  const nodes: unknown[] = isSeq(contents) ? contents.items : [contents];
  const isAgent = (node: YAMLMap) => {
    const fields = Object.keys(node.toJS(document) as object);
    // With "Name" and "Command" it is meant as an agent too, and is then told what is wrong.
    const loose = fields.map((field) => field.toLowerCase());
    const hasKind = (names: string[]) => KINDS.some((kind) => names.includes(kind));
    return (
      hasKind(fields) ||
      (node === contents && fields.includes('name')) ||
      (hasKind(loose) && loose.includes('name'))
    );
  };
  return nodes.filter(isMap).filter(isAgent);
}

/** A program gets its arguments as they are written, though YAML reads `3.10` and `0755` as numbers. */
function keepWordsAsWritten(definition: YAMLMap): void {
  const command = definition.get('command');
  if (!isSeq(command)) return;
  for (const word of command.items) if (isScalar(word) && word.value !== null) word.value = word.source;
}

function definitionsIn(source: string): Definition[] {
  const refusal = (faults: YamlFault[]) =>
    new AgentFileError(faults.map((fault) => ({ file: source, ...fault })));
  const yaml = YamlText.read(source);
  const fault = yaml.syntaxFault();
  if (fault) throw refusal([fault]);

  const maps = yaml.documents.flatMap((document) => mapsIn(document).map((node) => ({ node, document })));
  for (const { node } of maps) keepWordsAsWritten(node);
  // A file of data is read by another program, which has its own rules.
  const faults = maps.length > 0 ? yaml.valueFaults() : [];
  if (faults.length > 0) throw refusal(faults);

  return maps.map(({ node, document }) => ({
    fields: node.toJS(document) as Record<string, unknown>,
    lineOf(field) {
      const key = node.items.map((pair) => pair.key).find((each) => isScalar(each) && each.value === field);
      return yaml.lineAt((isScalar(key) ? key : node).range?.[0]);
    },
  }));
}

function guardsIn(fields: Definition['fields']): Pick<Manifest, 'guards'> {
  const tools = Object.values(instructionsSchema.shape.tools.safeParse(fields.tools).data ?? {});
  const guards = tools.flatMap(({ agent, approve }) => (agent && approve ? agent : []));
  return guards.length > 0 ? { guards } : {};
}

/** Sorts a file's definitions by kind. */
class Contents {
  readonly found: Pick<AgentFile, 'declarations' | 'problems'> = { declarations: [], problems: [] };
  readonly commands: Command[] = [];
  readonly hosted: Hosted[] = [];

  constructor(private readonly source: string) {}

  add(definition: Definition): void {
    const { fields, lineOf } = definition;
    const folder = dirname(this.source);
    if ('persona' in fields) {
      const profile = personaFileSchema.transform(profileOf).safeParse(fields).data;
      const read = this.declare(definition, personaFileSchema, { persona: profile });
      if (read) this.hosted.push({ manifest: read.manifest, file: read.own, folder });
    } else if ('instructions' in fields) {
      const read = this.declare(definition, instructionsSchema, guardsIn(fields));
      if (read) this.hosted.push({ manifest: read.manifest, instructions: read.own, folder });
    } else if ('image' in fields) {
      const containerOf = ({ image, command, secret }: Container) => ({ image, command, secret });
      this.declare(definition, imageSchema, { mode: 'dynamic' }, containerOf);
    } else if ('command' in fields) {
      const read = this.declare(definition, commandSchema, { mode: 'dynamic' });
      if (read)
        this.commands.push({
          manifest: read.manifest,
          argv: read.own.command,
          stdout: read.own.stdout,
          cwd: folder,
        });
    } else {
      const message = `An agent in YAML needs one of: ${KINDS.join(', ')}. This one has ${Object.keys(fields).join(', ')}.`;
      this.found.problems.push({ file: this.source, line: lineOf('name'), message });
    }
  }

  /** Separates the fields of its kind from those that every agent has, and validates both. */
  private declare<Own extends z.ZodObject>(
    { fields, lineOf }: Definition,
    kind: Own,
    fixed = {},
    containerOf?: (own: z.output<Own>) => Container,
  ) {
    const own = kind.safeParse(fields);
    const common = Object.fromEntries(
      Object.entries(fields).filter(([field]) => !Object.hasOwn(kind.shape, field)),
    );
    const problems = own.success ? [] : [describeIssues(issuesOf(own.error))];
    const firstWrong = String(own.error?.issues[0]?.path[0] ?? 'name');
    const description = { fields: { ...common, ...fixed }, problems };
    const manifest = declare(
      this.found,
      this.source,
      description,
      (field) => lineOf(field === 'name' ? firstWrong : field),
      own.success ? containerOf?.(own.data) : undefined,
    );
    return manifest && own.success ? { manifest, own: own.data } : undefined;
  }
}

export function contentsOf(source: string): Contents {
  const contents = new Contents(source);
  for (const definition of definitionsIn(source)) contents.add(definition);
  return contents;
}

export async function readYamlFile(context: WorkerContext, source: string): Promise<AgentFile> {
  const { found, commands, hosted: definitions } = contentsOf(source);
  const origin = { source, name: shownPath(source) };
  const deployHosted =
    definitions.length > 0 ? await loadHosted(context, origin, definitions) : () => NOTHING_DEPLOYED;

  return {
    ...found,
    inputs: [source, realpathSync(source)],
    deploy(manifests) {
      const isAdmitted = ({ manifest }: { manifest: Manifest }) => manifests.includes(manifest);
      const hosted = deployHosted(definitions.filter(isAdmitted).map(({ manifest }) => manifest));
      const programs = commands.filter(isAdmitted).map((command): LoadedAgent => ({
        manifest: command.manifest,
        isProgram: true,
        condition: () => context.sandbox.conditionOf(command.manifest),
        run: (assignment, control) => runCommand(context, command, assignment, control),
      }));
      return { ...hosted, agents: [...hosted.agents, ...programs] };
    },
  };
}
