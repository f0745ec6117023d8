import { join } from 'node:path';
import { typeBreaks } from './breaks.js';
import { printTypes } from './print.js';
import { Declarations } from './program.js';

const RELEASED = `
interface Hidden { attempts?: number }
export interface Options { agent: string; mode?: 'a' | 'b'; retry?: Hidden; tags?: readonly string[] }
export type State = 'queued' | 'done';
export interface Task<Output = unknown> { id: string; state: State; output: Output; error: string | null; children: Task[] }
export type Event = { type: 'log'; line: string } | { type: 'end'; code: number };
export interface Context { log(message: string): void; ask(): { answer: string } }
export interface Agent<Input> { run(input: Input, ctx: Context): string | Promise<string> }
export declare class Client {
  private secret;
  static open(): Client;
  constructor(url: string);
  get<Output>(id: string, wait?: boolean): Promise<Task<Output>>;
  find(id: string): Task;
  find(ids: string[]): Task[];
  labels: Record<string, string>;
}
export declare class ApiError extends Error { status: number }
export declare function submit(options: Options): Task;
export declare function define<Input>(agent: Agent<Input>): void;
export declare function team(ctx: Context, voter: Pick<Context, 'ask'>, client: Client, task: Task): void;
export {};
`;

const BREAKING = [
  ['export declare function team', 'declare function team', '`team` is no longer exported'],
  ['export type Event', 'type Event', '`Event` is no longer exported'],
  [
    'export declare class ApiError',
    'export type { ApiError }; declare class ApiError',
    '`ApiError` is no longer a value',
  ],
  ["mode?: 'a' | 'b';", '', '`Options.mode` was removed'],
  ['mode?:', 'mode:', '`Options.mode` became required'],
  ['agent: string;', 'agent: string; x: 1;', '`Options.x` is new and required'],
  ["'a' | 'b'", "'a'", '`Options.mode` no longer accepts "b"'],
  ['readonly string[]', 'string[]', '`Options.tags` no longer accepts a readonly array'],
  ['attempts?: number', 'attempts?: string', '`Options.retry.attempts` changed from number to string'],
  ["'queued' | 'done'", "'queued' | 'ended'", '`State` can no longer be "done"'],
  ['{ id: string;', '{', '`Task.id` was removed'],
  ['{ id: string;', '{ id?: string;', '`Task.id` became optional'],
  ['{ id: string;', '{ readonly id: string;', '`Task.id` became readonly'],
  ['{ id: string;', '{ id: string | null;', '`Task.id` may now be null'],
  ['{ id: string;', '{ id: any;', '`Task.id` changed from string to any'],
  ['code: number', 'code: string', '`Event.code` changed from number to string'],
  ['log(message: string)', 'log(message: string, level: number)', '`Context.log(level)` is new and required'],
  ['input: Input, ctx: Context', 'input: Input, ctx?: Context', '`Agent.run(ctx)` became optional'],
  ['string | Promise<string>', 'Promise<string>', '`Agent.run()` no longer accepts string'],
  ['Agent<Input> {', 'Agent<Input = never> { stop(): void;', '`Agent.stop` is new and required'],
  ['export type Event =', 'export type Event<Data> =', '`Event<Data>` is new and required'],
  ['define<Input>', 'define<Input extends object>', '`define<Input>` changed from unknown to object'],
  ['url: string', 'url: number', '`Client(url)` changed from string to number'],
  [
    'wait?: boolean',
    '{ wait }: { wait: boolean }',
    '`Client.get(wait)` became required',
    '`Client.get(wait)` changed from false | true to object',
  ],
  ['static open(): Client;', '', '`Client.open` was removed'],
  ['  constructor', '  private constructor', '`Client` changed from function to object'],
  ['  labels:', '  private labels:', '`Client.labels` was removed'],
  [', wait?: boolean', '', '`Client.get(wait)` was removed'],
  ['wait?: boolean', 'wait: boolean', '`Client.get(wait)` became required'],
  ['Promise<Task<Output>>', 'Task<Output>', '`Client.get()` changed from Promise to object'],
  [
    'Promise<Task<Output>>',
    'Promise<Task<string>>',
    "`Client.get().output` changed from the function's type parameter 1 to string",
  ],
  [
    'find(ids: string[]): Task[];',
    '',
    '`Client.find(ids)` changed from array to string',
    '`Client.find()` changed from array to object',
  ],
  ['Record<string, string>', 'Record<string, string | number>', '`Client.labels[string]` may now be number'],
  ['(options: Options): Task', "(options: Options): Omit<Task, 'id'>", '`submit().id` was removed'],
];

const HARMLESS = [
  ['no change', '', ''],
  ['a new export', 'export {};', 'export declare const x: 1; export {};'],
  ['a renamed type that is not exported', 'Hidden', 'Retry'],
  ['a type written in place', 'retry?: Hidden', 'retry?: { attempts?: number }'],
  ['a renamed declaration', 'export declare function team', 'export { crew as team }; declare function crew'],
  ['an interface that becomes an alias', 'interface Options', 'type Options ='],
  ['a renamed type parameter', 'Output', 'Result'],
  ['a renamed parameter', 'url:', 'address:'],
  ['a change to what is private', 'private secret', 'private other'],
  ['a new optional option', 'agent: string;', 'agent: string; x?: 1;'],
  ['an option that accepts more', 'agent: string', 'agent?: string | number'],
  ['a new field in a result', '{ id: string;', '{ id: string; x: 1;'],
  ['a result that is never null', 'string | null', 'string'],
  ['a new code', "'done'", "'done' | 'paused'"],
  ['a new kind of event', 'Event =', "Event = { type: 'new' } |"],
  ['a new optional parameter', 'wait?: boolean', 'wait?: boolean, x?: 1'],
  ['a new overload', 'find(id: string)', 'find(): void; find(id: string)'],
  ['a new argument for a callback', 'ctx: Context): string', 'ctx: Context, x: 1): string'],
  ['a new method of the context', 'Context { log', 'Context { sleep(): void; log'],
  ['a new field in what the context gives', 'answer: string', 'answer: string; from: string'],
  ['a type parameter with a default', 'Event =', 'Event<Data = unknown> ='],
];

// Every case is read by one program, since starting one takes longer than all the comparisons.
const OPTIONS = { types: [], lib: ['lib.es5.d.ts'] };
const fileOf = (name) => join(__dirname, `${name}.d.ts`);
const changes = [...BREAKING, ...HARMLESS.map((row) => row.slice(1))];
const indexOf = (from, to) => changes.findIndex((change) => change[0] === from && change[1] === to);
let declarations;

beforeAll(() => {
  const source = new Declarations([], { [fileOf('source')]: RELEASED }, OPTIONS);
  const texts = {
    [fileOf('released')]: printTypes(source, { sdk: source.moduleOf(fileOf('source')) }),
    [fileOf('unresolved')]: 'export namespace sdk { const x: Missing }',
    [fileOf('moved')]: `export * from './${indexOf('', '')}.js';`,
  };
  for (const [index, [from, to]] of changes.entries()) texts[fileOf(index)] = RELEASED.replaceAll(from, to);
  declarations = new Declarations([], texts, OPTIONS);
});

function breaksIn(name, released = 'released') {
  declarations.assertCompiles(fileOf(name));
  return typeBreaks(declarations, fileOf(released), { sdk: declarations.moduleOf(fileOf(name)) });
}

test.each(BREAKING.map(([from, to, ...lines]) => [lines, from, to]))('a break: %s', (lines, from, to) => {
  expect(breaksIn(indexOf(from, to))).toEqual(lines.map((line) => `godmode/sdk: ${line}`));
});

test.each(HARMLESS)('harmless: %s', (_name, from, to) => {
  expect(RELEASED).toContain(from);
  expect(breaksIn(indexOf(from, to))).toEqual([]);
});

test('harmless: declarations in another file', () => {
  expect(breaksIn('moved')).toEqual([]);
});

test('released types that do not compile are refused', () => {
  expect(() => breaksIn('moved', 'unresolved')).toThrow("Cannot find name 'Missing'");
});
