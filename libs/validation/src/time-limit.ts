import { createContext, Script } from 'node:vm';

const script = new Script('action()');
const context = createContext();

/** Only `vm` can interrupt synchronous code. Returns undefined on a timeout. Each call starts a thread. */
export function withinTime<Result>(limitMs: number, action: () => Result): Result | undefined {
  context.action = action;
  try {
    return script.runInContext(context, { timeout: limitMs }) as Result;
  } catch (error) {
    if ((error as { code?: unknown }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.action = undefined;
  }
}
