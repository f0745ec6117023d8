import './inspector.css';
import { useEffect, useRef } from 'react';
import type { Outline } from '../tree/outline.js';
import { StepInspector } from './step-inspector.js';
import { TaskInspector } from './task-inspector.js';

interface InspectorProps {
  outline: Outline;
  clockAheadMs: number;
  /** The key of a task or of a step. */
  selected: string;
  onSelect: (key: string) => void;
}

export function Inspector({
  outline: { byKey, top, blocker },
  clockAheadMs,
  selected,
  onSelect,
}: InspectorProps) {
  // Not every step has a row, so it is looked for through its task.
  const [taskId = '', ...rest] = selected.split('/');
  const span = byKey.get(taskId) ?? top;
  const step = span.task.steps.find(({ name }) => name === rest.join('/'));
  const shared = { span, onSelect, isExplained: span === blocker || span === top };

  // On a narrow screen it is below the tree, where a new selection would not be seen.
  const frame = useRef<HTMLElement>(null);
  useEffect(() => {
    if (selected !== top.key) frame.current?.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }, [selected, top.key]);

  return (
    <aside ref={frame} key={selected} className="card inspector" aria-label="Selection">
      {step ? (
        <StepInspector {...shared} step={step} />
      ) : (
        <TaskInspector {...shared} clockAheadMs={clockAheadMs} />
      )}
    </aside>
  );
}
