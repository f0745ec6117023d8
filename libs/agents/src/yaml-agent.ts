import type { AgentDefinition } from '#sdk';
import { type Instructed, instructedAgent } from './instructed.js';
import { type Persona, personaAgent } from './persona/persona.js';

/** The agent that a YAML definition with `instructions` or `persona` stands for. */
export function yamlAgent(definition: Instructed | Persona): AgentDefinition {
  return 'file' in definition ? personaAgent(definition) : instructedAgent(definition);
}
