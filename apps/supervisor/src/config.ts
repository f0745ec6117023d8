import type { Settings } from '#settings';
import { type ModelConfig, readModels } from './model-config.js';

/** The settings, with the two that a supervisor cannot do without, and godmode.yaml. A class, so that Nest can inject it. */
export class Config {
  /** By the name that agents use. */
  readonly models: Map<string, ModelConfig>;
  /** The variables that hold providers' keys. */
  readonly keyVariables: string[];

  constructor(
    readonly settings: Settings,
    readonly adminKey: string,
    readonly secret: string,
  ) {
    ({ models: this.models, keyVariables: this.keyVariables } = readModels(settings));
  }
}
