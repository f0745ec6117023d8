import { Sql } from '../../../platform/index.js';

const SHARE = {
  name: 'share artifacts',
  text: `
    INSERT INTO godmode.artifacts (task_id, name, blob_id, size, content_type, created_at)
    SELECT id, name, blob_id, size, content_type, created_at
    FROM unnest($1::uuid[], $2::uuid[]) AS given (id, task_id) JOIN godmode.artifacts USING (task_id)
    WHERE created_at <= $3`,
};

/** Gives tasks, by id, the artifacts that their origins had made by `until`. A blob never changes, so none is copied. */
export async function shareArtifacts(
  sql: Sql,
  tasks: Map<string, { originId: string }>,
  until: Date | 'infinity' | '-infinity' = 'infinity',
): Promise<void> {
  await sql.run(SHARE, [[...tasks.keys()], [...tasks.values()].map(({ originId }) => originId), until]);
}
