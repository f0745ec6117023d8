import { Ban } from 'lucide-react';
import { useState } from 'react';
import { isFinal } from '#protocol/states';
import type { TreeNode } from '#protocol/tasks';
import { useCan } from '../../api/index.js';
import { Button } from '../../ui/index.js';
import { CancelDialog } from '../tasks/task-actions.js';

export function CancelButton({ task }: { task: TreeNode }) {
  const [isOpen, setOpen] = useState(false);
  if (!useCan('submit')) return null;
  return (
    <>
      {!isFinal(task.state) && (
        <Button look="danger" icon={Ban} onClick={() => setOpen(true)}>
          Cancel
        </Button>
      )}
      {isOpen && <CancelDialog task={task} onClose={() => setOpen(false)} />}
    </>
  );
}
