import { Injectable } from '@nestjs/common';
import { closest } from 'fastest-levenshtein';
import { log } from '#telemetry';
import { assertAllowed, type Caller } from '../../access/index.js';
import { Config, type ModelConfig } from '../../config/index.js';
import { ModelError } from './faults.js';

export const DEFAULT_MODELS = { chat: 'default', embedding: 'embedding' } as const;

const HOW_TO_ADD = {
  chat: 'Set GODMODE_MODEL for the supervisor, such as GODMODE_MODEL=ollama/llama3.2.',
  embedding: 'Add one to the models in godmode.yaml, under the name "embedding".',
};

/** The configured models, by the names that agents use. */
@Injectable()
export class ModelCatalog {
  private readonly models: Map<string, ModelConfig>;

  constructor({ models }: Config) {
    this.models = models;
    for (const { name, lacksKey, keyVariable } of new Set(this.all().map(({ provider }) => provider))) {
      if (lacksKey) log.warn(`The provider "${name}" cannot be called, since ${keyVariable} is not set.`);
    }
  }

  /** In order of name. */
  all(): ModelConfig[] {
    return [...this.models.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** By its own name, or else by its provider's name for it. */
  find(type: ModelConfig['type'], name: string = DEFAULT_MODELS[type]): ModelConfig | undefined {
    const named = this.models.get(name);
    if (named?.type === type) return named;
    return this.all().find(
      (model) => model.type === type && (model.id === name || model.remoteName === name),
    );
  }

  /**
   * Checks the model's configured name, whatever name was asked for. Its fallbacks are the operator's choice, and are
   * allowed with it.
   */
  assertAllowed(caller: Caller, type: ModelConfig['type'], name: string | undefined): void {
    const model = this.find(type, name);
    if (model) assertAllowed(caller, 'models', model.name);
  }

  /** The model, and then its fallbacks. */
  choicesFor(type: ModelConfig['type'], name: string = DEFAULT_MODELS[type]): ModelConfig[] {
    const model = this.find(type, name);
    if (!model)
      throw new ModelError({ code: 'no_model', message: this.describeUnknown(type, name), retryable: false });
    return [...new Set([model, ...model.fallbacks.flatMap((fallback) => this.models.get(fallback) ?? [])])];
  }

  private describeUnknown(type: ModelConfig['type'], name: string): string {
    const known = this.all().flatMap((model) => (model.type === type ? model.name : []));
    if (known.length === 0) return `No ${type} model is configured. ${HOW_TO_ADD[type]}`;
    const advice =
      name === DEFAULT_MODELS[type] ? HOW_TO_ADD[type] : `Did you mean "${closest(name, known)}"?`;
    return `There is no ${type} model named ${JSON.stringify(name)}. ${advice}`;
  }
}
