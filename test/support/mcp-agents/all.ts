// The usual agents, and some that do not fit a tool as they are.
import { z } from 'zod';
import flows from '../agents/flow.js';
import puppets from '../agents/puppet.js';

const nest = {
  type: 'array',
  items: { anyOf: [{ $ref: '#/$defs/leaf' }, { $ref: '#' }] },
  $defs: { leaf: { type: 'integer' } },
};

export default [
  ...flows,
  ...puppets,
  { name: 'shout', description: 'Shouts', input: { type: 'string' }, run: (text) => text.toUpperCase() },
  { name: 'nested', input: nest, output: nest, run: (list) => [list] },
  { name: 'get_task', run: () => 'The agent' },
  { name: 'memory-consolidator', run: () => null },
  { name: 'listener', on: { news: () => null } },
  {
    name: 'loose',
    input: { type: 'object', properties: { any: true, none: false } },
    output: z.object({ url: z.url(), code: z.string().regex(/^[\w-.]+$/) }),
    run: () => ({ url: 'https://bücher.example/a b', code: 'a-b' }),
  },
];
