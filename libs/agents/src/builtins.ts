import { assistant } from './assistant.js';
import { planner } from './planner/planner.js';

/** Every worker runs these, unless it has --no-builtins. */
export default [assistant, planner];
