import './tasks.css';
import { Pause, Play, SearchX } from 'lucide-react';
import { useState } from 'react';
import { useSearchParams } from 'react-router';
import type { TaskFilter } from '#client';
import type { TreeNode } from '#protocol/tasks';
import { bindingOf, client, LIVE, useChanges, useMe, usePages } from '../../api/index.js';
import { Button, Card, Empty, Loaded, More, Page } from '../../ui/index.js';
import { BulkActions } from './bulk-actions.js';
import { conditionsOf, filterOf } from './filter.js';
import { FilterBar } from './filter-bar.js';
import { FirstTask } from './first-task.js';
import { CancelDialog } from './task-actions.js';
import { TaskTable } from './task-table.js';

const PAGE_TASKS = 50;

function useTasks(filter: TaskFilter, isPaused: boolean) {
  // The change stream covers the whole tenant, so a bound key cannot use it, and only polls.
  const isBound = bindingOf(useMe()) !== undefined;
  useChanges({ minIntervalMs: 500, isPaused: isPaused || isBound });
  // It also polls, since a reason can change with no event, as when a worker leaves.
  return usePages(
    [LIVE, 'tasks', filter],
    (page) => client.outlines({ ...filter, ...page, limit: PAGE_TASKS }),
    { isPaused },
  );
}

export default function TasksPage() {
  const filter = filterOf(useSearchParams()[0]);
  const [isPaused, setPaused] = useState(false);
  // Kept here, since newer tasks may push its row off the page while the dialog is open.
  const [toCancel, setToCancel] = useState<TreeNode>();
  const tasks = useTasks(filter, isPaused);
  const noMatch = (
    <Empty icon={SearchX} title="No task matches">
      <p>One that does will appear here.</p>
    </Empty>
  );

  return (
    <Page
      title="Tasks"
      description={isPaused ? 'Newest first. The list is held still.' : 'Newest first, as they happen.'}
      actions={
        <>
          <BulkActions filter={filter} />
          <Button icon={isPaused ? Play : Pause} onClick={() => setPaused(!isPaused)}>
            {isPaused ? 'Go live' : 'Hold still'}
          </Button>
        </>
      }
    >
      <FilterBar filter={filter} />
      <Card flush>
        <Loaded query={tasks} empty={conditionsOf(filter).length > 0 ? noMatch : <FirstTask />}>
          {(items) => <TaskTable tasks={items} onCancel={setToCancel} />}
        </Loaded>
        <More query={tasks} />
      </Card>
      {toCancel && <CancelDialog task={toCancel} onClose={() => setToCancel(undefined)} />}
    </Page>
  );
}
