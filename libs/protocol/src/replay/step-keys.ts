import type { TaskPast, TaskRecord } from '../index.js';
import { deriveId } from '#util/derive-id';

interface KeySource extends Pick<TaskRecord, 'keySeed'> {
  task: { id: string };
  past?: Pick<TaskPast, 'undone' | 'hasPlainKeys'>;
}

/** One task's idempotency keys. They depend on no id but its root's, so they survive a restore from a backup. */
export class StepKeys {
  private readonly undone?: Map<string, number>;

  constructor(private readonly record: KeySource) {
    this.undone = record.past && new Map(record.past.undone);
  }

  of(name: string): string {
    const { task, keySeed = task.id, past } = this.record;
    const timesUndone = this.undone?.get(name) ?? 0;
    if (past?.hasPlainKeys && timesUndone === 0) return `${task.id}:${encodeURIComponent(name)}`;
    return deriveId('step', keySeed, name, timesUndone);
  }

  /** For a step inside another, whose key is `outer`. `use` counts the uses of its name there. */
  inside(outer: string, name: string, use: number): string {
    if (this.record.past?.hasPlainKeys) return `${outer}/${encodeURIComponent(name)}/${use}`;
    return deriveId('inner step', outer, name, use);
  }

  ofUndo(name: string): string {
    return deriveId('undo', this.of(name));
  }
}
