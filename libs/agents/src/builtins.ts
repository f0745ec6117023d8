import { assistant } from './assistant.js';
import { consolidator } from './consolidator.js';
import { planner } from './planner/planner.js';

/** Every worker runs these, unless it has --no-builtins. */
export default [assistant, consolidator, planner];
