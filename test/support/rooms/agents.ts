import { createClient } from 'godmode/client';

export default [
  { name: 'echo', run: (input) => input },
  { name: 'ear', on: { 'rooms.overheard': ({ data }) => data, 'alarms.*': ({ data }) => data } },
  { name: 'herald', run: ({ room, data }, ctx) => ctx.publish('tell', `rooms.${room}`, data) },
  {
    name: 'crier',
    run: ({ room, post }, ctx) => createClient({ key: ctx.token }).rooms.post(room, post),
  },
];
