import { useQuery } from '@tanstack/react-query';
import { GitFork } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import type { TreeNode } from '#protocol/tasks';
import { can, client, useMe } from '../../api/index.js';
import {
  Button,
  Checkbox,
  EDITABLE_CHARS,
  Field,
  FormDialog,
  JsonInput,
  Loaded,
  parseJson,
  textOf,
} from '../../ui/index.js';
import { titleOf } from '../tasks/task-actions.js';
import { payloadsQuery, taskQuery } from './queries.js';
import type { Span } from './tree/spans.js';

function InputField({ task }: { task: TreeNode }) {
  return (
    <Loaded query={useQuery(payloadsQuery(task))}>
      {({ input }) => {
        const text = JSON.stringify(input ?? null, null, 2);
        return (
          <Field label="Input">
            <JsonInput name="input" required defaultValue={text.length <= EDITABLE_CHARS ? text : ''} />
          </Field>
        );
      }}
    </Loaded>
  );
}

function InputOf({ taskId }: { taskId: string }) {
  return <Loaded query={useQuery(taskQuery(taskId))}>{(task) => <InputField task={task} />}</Loaded>;
}

interface ForkProps {
  /** Of the task to fork. */
  span: Span;
  /** A step of it, or a node if it is a graph. */
  from?: string;
}

function ForkDialog({ span: { task, children }, from = '', onClose }: ForkProps & { onClose: () => void }) {
  const navigate = useNavigate();
  const [fromStep, setFromStep] = useState(from);
  const [hasNewInput, setNewInput] = useState(false);
  const nodes = children.map((child) => child.task);
  const hasNodes = task.steps.some(({ kind }) => kind === 'graph');
  const names = hasNodes ? nodes.map(({ node }) => node) : task.steps.map(({ name }) => name);
  // A graph has no input of its own: what can be changed is the node's.
  const inputOwner = hasNodes ? nodes.find(({ node }) => node === fromStep) : task;

  async function fork(form: FormData) {
    const input = form.has('input') ? parseJson(textOf(form, 'input'), 'The input') : undefined;
    const { id } = await client.fork(task.id, { fromStep: fromStep || undefined, input });
    await navigate(`/tasks/${id}`);
  }
  return (
    <FormDialog title={`Fork ${titleOf(task)}`} verb="Start the fork" action={fork} onClose={onClose}>
      <p>
        A fork is a new task. It keeps what was done before the step that you choose, and does the rest again.
      </p>
      <Field label="From">
        <select value={fromStep} onChange={(event) => setFromStep(event.target.value)}>
          <option value="">The start</option>
          {names.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      {inputOwner && (
        <Checkbox checked={hasNewInput} onChange={() => setNewInput(!hasNewInput)}>
          Change the input
        </Checkbox>
      )}
      {inputOwner && hasNewInput && <InputOf key={inputOwner.id} taskId={inputOwner.id} />}
    </FormDialog>
  );
}

export function ForkButton(props: ForkProps) {
  const [isOpen, setOpen] = useState(false);
  const me = useMe();
  if (!can(me, 'submit') || me.task !== null) return null;
  return (
    <>
      <Button icon={GitFork} onClick={() => setOpen(true)}>
        {props.from === undefined ? 'Fork' : 'Fork from here'}
      </Button>
      {isOpen && <ForkDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
