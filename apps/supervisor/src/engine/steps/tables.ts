import type { Tables } from '../../platform/index.js';
import { payloadColumn } from '../tasks/store/index.js';
import { StepEraser } from './step-eraser.js';
import { StepExport } from './step-export.js';
import { StepRow } from './store/index.js';

export const STEP_TABLES: Tables = {
  steps: {
    task: { deleted: 'with task', by: 'task_id', exportedBy: StepExport, contents: StepEraser },
    subject: null,
    encrypted: {
      result: payloadColumn(['task_id', 'name'], "'step ' || name"),
      request: payloadColumn(['task_id', 'name'], "'request ' || name"),
    },
    entity: StepRow,
  },
  map_results: {
    task: { deleted: 'with task', by: 'task_id', exportedBy: StepExport, contents: StepEraser },
    subject: null,
    encrypted: { result: payloadColumn(['task_id', 'step', 'index'], "'result'", 'child_id') },
  },
  model_steps: {
    task: { deleted: 'with task', by: 'task_id', contents: 'deleted' },
    subject: null,
    encrypted: null,
  },
  dropped_steps: { task: { deleted: 'with task', by: 'task_id' }, subject: null, encrypted: null },
  undoable_steps: { task: { deleted: 'with task', by: 'task_id' }, subject: null, encrypted: null },
  undone_steps: { task: { deleted: 'with root', by: 'root_id' }, subject: null, encrypted: null },
  signals: {
    task: { deleted: 'with task', by: 'task_id', exportedBy: StepExport, contents: 'deleted' },
    subject: null,
    encrypted: { value: payloadColumn(['task_id', 'name'], "'signal ' || name") },
  },
};
