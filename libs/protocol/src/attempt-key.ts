export interface AttemptRef {
  taskId: string;
  attempt: number;
}

export function attemptKey({ taskId, attempt }: AttemptRef): string {
  return `${taskId}_${attempt}`;
}
