import type { MemoryKind } from '#protocol';

/** Which of a collection's memories a search may find. */
export interface Scope {
  /** Undefined matches any subject. Null matches only memories with no subject. */
  subject?: string | null;
  /** Whether memories with no subject are found as well as the subject's. */
  withGeneral?: boolean;
  kinds?: MemoryKind[];
}

export function isInScope(scope: Scope, memory: { kind: MemoryKind; subject: string | null }): boolean {
  const { subject, withGeneral = false, kinds } = scope;
  if (kinds && !kinds.includes(memory.kind)) return false;
  return subject === undefined || memory.subject === subject || (withGeneral && memory.subject === null);
}
