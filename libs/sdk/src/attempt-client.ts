import type { Client } from '#client';
import type { Agent } from '#protocol';

/** What an attempt asks of the supervisor besides its steps. The test kit answers from memory. */
export interface AttemptClient extends Pick<Client, 'putArtifact' | 'getArtifact'> {
  models: Pick<Client['models'], 'chat' | 'list'>;
  memories: Pick<Client['memories'], 'remember' | 'search' | 'lookUp' | 'forget' | 'context' | 'append'>;
  agent(name: string, options: { signal: AbortSignal }): Promise<Pick<Agent, 'description' | 'input'>>;
}
