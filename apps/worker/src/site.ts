import type { Settings } from '#settings';
import type { Workspace } from './processes/workspace.js';
import type { Sandbox } from './sandbox/sandbox.js';
import type { SharedTrust } from './sandbox/trust.js';

/** What every way of running an agent needs from its worker. */
export interface Site {
  url: string;
  key: string;
  settings: Settings;
  workspace: Workspace;
  sandbox: Sandbox;
  trust?: SharedTrust;
  /** To be called when an agent's condition has changed. */
  announce: () => void;
  /** In a Job's pod, where no attempt follows the first. */
  isForOneAttempt?: boolean;
}
