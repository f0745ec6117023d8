import { Ban, RotateCw } from 'lucide-react';
import type { TaskFilter } from '#client';
import { isFinal, TASK_STATES } from '#protocol/states';
import { bindingOf, can, client, useMe } from '../../api/index.js';
import { Badge, DialogButton, plural, toast } from '../../ui/index.js';
import { conditionsOf, statesOf } from './filter.js';
import { isRetryable } from './task-actions.js';

/** For all that match, and not only those in view. The API refuses an empty filter, so there is none then. */
export function BulkActions({ filter }: { filter: TaskFilter }) {
  const conditions = conditionsOf(filter);
  const states = statesOf(filter).length > 0 ? statesOf(filter) : TASK_STATES;
  const me = useMe();
  if (!can(me, 'submit') || bindingOf(me) || conditions.length === 0) return null;

  const matching = (
    <div className="row">
      {conditions.map((condition) => (
        <Badge key={condition} tone="accent">
          <span className="truncate">{condition}</span>
        </Badge>
      ))}
    </div>
  );
  return (
    <>
      {states.some(isRetryable) && (
        <DialogButton
          button={{ icon: RotateCw, children: 'Retry all' }}
          title="Retry all that match?"
          verb="Retry them"
          action={async () => toast(`Retried ${plural(await client.retryAll(filter), 'task')}`)}
        >
          {matching}
          <p>
            Each {(filter.parentId ?? filter.rootId) ? 'task' : 'root'} among them that failed or was
            cancelled runs again, and keeps what had succeeded.
          </p>
        </DialogButton>
      )}
      {!states.every(isFinal) && (
        <DialogButton
          button={{ icon: Ban, look: 'danger', children: 'Cancel all' }}
          title="Cancel all that match?"
          verb="Cancel them"
          danger
          action={async () => toast(`Cancelled ${plural(await client.cancelAll(filter), 'task')}`)}
        >
          {matching}
          <p>Each that has not ended is cancelled with its descendants, whether or not it is on this page.</p>
        </DialogButton>
      )}
    </>
  );
}
