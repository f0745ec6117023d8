import { useSyncExternalStore } from 'react';
import { ApiError } from '#client';

/** Whether a call failed because the supervisor or its database is away, and not for what was asked. */
export const isOutage = (error: unknown): boolean =>
  error instanceof ApiError && (error.code === 'unreachable' || error.code === 'unavailable');

const REFUSALS = new Set(['unauthorized', 'forbidden', 'not_found', 'invalid_request']);

/** Whether asking again would get the same answer. */
export const isRefusal = (error: unknown): boolean => error instanceof ApiError && REFUSALS.has(error.code);

let isDisconnected = false;
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** While it is set, the shell shows a banner and polls the supervisor. Once that answers, every query is refetched. */
export function setDisconnected(value: boolean): void {
  isDisconnected = value;
  for (const listener of listeners) listener();
}

export const useDisconnected = (): boolean => useSyncExternalStore(subscribe, () => isDisconnected);
