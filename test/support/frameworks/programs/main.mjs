// Runs the program that its argument names, as a command.
import { json } from 'node:stream/consumers';

const { answer } = await import(`./${process.argv[2]}.mjs`);
const { prompt } = await json(process.stdin);
console.log(JSON.stringify(await answer({ prompt })));
