import type { Settings } from '#settings';
import type { Workspace } from './processes/workspace.js';
import type { Sandbox } from './sandbox/sandbox.js';
import type { SharedTrust } from './sandbox/trust.js';

/** What hosts, runners and commands need from their worker. */
export interface WorkerContext {
  url: string;
  key: string;
  settings: Settings;
  workspace: Workspace;
  sandbox: Sandbox;
  trust?: SharedTrust;
  /** To be called when an agent's condition has changed. */
  reportStatus: () => void;
  /** In a Job's pod, where no attempt follows the first. */
  isForOneAttempt?: boolean;
}
