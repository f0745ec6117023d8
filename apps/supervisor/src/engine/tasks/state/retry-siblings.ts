// What the retry of some of a step's children means for the others that did not succeed.
import { batchStatement, type Sql } from '../../../platform/index.js';
import { STEP_REF, type StepRef } from '../../steps/store/index.js';

export interface Sibling {
  id: string;
  parentId: string;
  step: string;
  rootId: string;
  isCancelled: boolean;
  /** It was cancelled only because its parent ended. */
  endedWithParent: boolean;
  /** In a graph, the nodes that it comes after. */
  after: string[];
}

const UNSUCCESSFUL = batchStatement<StepRef>(
  'unsuccessful children of steps',
  STEP_REF,
  (given) => `
    SELECT child.id, child.parent_id AS "parentId", child.step, child.root_id AS "rootId",
           child.state::text = 'cancelled' AS "isCancelled",
           (step.outcome = 'abandoned' AND child.finished_at = step.finished_at) IS TRUE AS "endedWithParent",
           ARRAY(SELECT after_id FROM godmode.edges WHERE task_id = child.id) AS after
    FROM ${given} JOIN godmode.steps step USING (task_id, name)
    JOIN godmode.tasks child ON child.parent_id = given.task_id AND child.step = given.name
    WHERE child.state::text IN ('failed', 'cancelled')`,
);

export const unsuccessfulChildrenOf = (sql: Sql, steps: StepRef[]) =>
  sql.runFor<StepRef, Sibling>(UNSUCCESSFUL, steps);

/**
 * The ids of those that stay as they are. One that is not chosen runs again only if something else stopped it. No node
 * runs again after one that stays, since it would wait for ever.
 */
export function leftAmong(siblings: Sibling[], chosen: Set<string>): Set<string> {
  const byId = new Map(siblings.map((sibling) => [sibling.id, sibling]));
  const decided = new Map<string, boolean>();
  function runsAgain({ id, isCancelled, endedWithParent, after }: Sibling): boolean {
    const earlier = after.flatMap((each) => byId.get(each) ?? []);
    const isWanted = chosen.has(id) || (isCancelled && (endedWithParent || earlier.length > 0));
    const runs = decided.get(id) ?? (isWanted && earlier.every(runsAgain));
    decided.set(id, runs);
    return runs;
  }
  return new Set(siblings.filter((sibling) => !runsAgain(sibling)).map(({ id }) => id));
}
