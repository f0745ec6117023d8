import { useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import type { TreeNode } from '#protocol/tasks';
import { client, LIVE, useCan } from '../../api/index.js';
import { Checkbox, DialogButton, Field, Loaded, textOf } from '../../ui/index.js';
import { nameOf } from '../tasks/task-actions.js';

function VersionField({ task }: { task: TreeNode }) {
  const agent = useQuery({
    queryKey: [LIVE, 'versions', task.agent],
    queryFn: () => client.agent(task.agent),
  });
  return (
    <Loaded query={agent}>
      {({ versions }) => (
        <Field label="Version">
          <select name="version">
            <option value="">{task.stranded ? 'The newest' : `Its own, ${String(task.version)}`}</option>
            {versions
              .filter(({ version, workers }) => workers > 0 && version !== task.version)
              .map(({ version }) => (
                <option key={version}>{version}</option>
              ))}
          </select>
        </Field>
      )}
    </Loaded>
  );
}

/** For a task that is stranded or has diverged. */
export function ResumeTaskButton({ task }: { task: TreeNode }) {
  const step = task.reason?.step;
  const resume = (form: FormData) =>
    client.resumeTask(task.id, {
      version: Number(textOf(form, 'version')) || undefined,
      skip: step !== undefined && form.has('skip') ? [step] : undefined,
    });
  if (!useCan('submit')) return null;
  return (
    <DialogButton
      button={{ look: 'primary', icon: Play, children: 'Resume' }}
      title={`Resume ${nameOf(task)}?`}
      verb="Resume the task"
      action={resume}
    >
      <p>
        It replays its recorded steps. If the code does not ask for them, it stops again before anything new
        runs.
      </p>
      <VersionField task={task} />
      {step !== undefined && (
        <Checkbox name="skip">
          Go on without the step “{step}”. It will not be undone, and if the code has renamed it, its work is
          done again.
        </Checkbox>
      )}
    </DialogButton>
  );
}
