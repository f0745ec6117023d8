import { createClient } from 'godmode/client';

export default [
  { name: 'echo', run: (input) => input },
  { name: 'ear', on: { 'rooms.overheard': ({ data }) => data, 'alarms.*': ({ data }) => data } },
  {
    name: 'crier',
    run: ({ room, post }, ctx) => createClient({ key: ctx.token }).rooms.post(room, post),
  },
];
