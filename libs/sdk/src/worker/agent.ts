import type { AgentMessage, Assignment, Condition, Manifest, Outcome, Usage } from '#protocol';
import type { StepInbox } from '../step-inbox.js';

export interface Ending {
  outcome: Outcome;
  usage?: Usage;
  /** Set if steps are still running. It resolves once they have ended, or their process has. */
  stopped?: Promise<void>;
}

export interface AttemptControl {
  signal: AbortSignal;
  inbox: StepInbox;
  onMessage: (message: AgentMessage) => void;
  /** Called when a host starts the handler. */
  onBegin?: () => void;
}

/** An agent as a worker runs it: in a host, in runners, as a command or in the worker's own process. */
export interface LoadedAgent {
  readonly manifest: Manifest;
  /** A hash of its code, if that can be known. */
  readonly code?: string;
  /** It asks for its steps over HTTP. */
  readonly isProgram?: boolean;
  condition(): Condition;
  /** Resolves soon after an abort, whatever the agent does. */
  run(assignment: Assignment, control: AttemptControl): Promise<Ending>;
}

export const ALWAYS_HEALTHY: Condition = { health: 'healthy', detail: null, restarts: 0 };

export function released(message: string): Ending {
  return { outcome: { kind: 'released', message } };
}
