import { SLOTS } from '../task.mjs';

export default { name: 'listener', concurrency: SLOTS, on: { 'bench.>': () => null } };
