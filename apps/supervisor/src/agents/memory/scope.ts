import type { MemoryKind } from '#protocol';

/** Which of a shelf's memories a search may find. */
export interface Scope {
  /** Undefined for anybody's. Null for only those that are about nobody. */
  subject?: string | null;
  /** Whether those about nobody are found beside the subject's. */
  withGeneral?: boolean;
  kinds?: MemoryKind[];
}

export function isInScope(scope: Scope, memory: { kind: MemoryKind; subject: string | null }): boolean {
  const { subject, withGeneral = false, kinds } = scope;
  if (kinds && !kinds.includes(memory.kind)) return false;
  return subject === undefined || memory.subject === subject || (withGeneral && memory.subject === null);
}
