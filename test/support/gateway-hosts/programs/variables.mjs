import { json } from 'node:stream/consumers';
import agents from '../variables.mjs';

console.log(JSON.stringify(await agents[0].run(await json(process.stdin))));
