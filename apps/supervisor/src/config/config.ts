import type { Ceilings, Period, RedactionRules } from '#protocol';
import type { Settings } from '#settings';
import { readConfigFile } from './config-file.js';
import { type ModelConfig, type ProviderConfig, readModels } from './model-config.js';
import { configSchema } from './model-schema.js';
import type { RetentionPeriods } from './privacy-schema.js';
import { providersWithKeys } from './provider-kinds.js';

/** The settings, with the two that a supervisor cannot do without, and godmode.yaml. A class, so that Nest can inject it. */
export class Config {
  /** By the name that agents use. */
  readonly models: Map<string, ModelConfig>;
  readonly providers: Map<string, ProviderConfig>;
  /** The variables that hold providers' keys. */
  readonly keyVariables: string[];
  readonly redaction: RedactionRules;
  readonly redactsPrompts: boolean;
  readonly recordsPrompts: boolean;
  readonly retention: RetentionPeriods;
  readonly tenantBudgets: Partial<Record<Period, Ceilings>>;

  constructor(
    readonly settings: Settings,
    readonly adminKey: string,
    readonly secret: string,
    { findsProviders = false } = {},
  ) {
    const file = readConfigFile(settings.configFile, configSchema);
    if (findsProviders && !settings.model && file.models.size + file.providers.size === 0)
      file.providers = providersWithKeys(settings);
    ({
      models: this.models,
      providers: this.providers,
      keyVariables: this.keyVariables,
    } = readModels(settings, file));
    this.redaction = { kinds: file.redact, phoneCountries: file.phoneCountries };
    this.redactsPrompts = file.redactPrompts;
    this.recordsPrompts = file.recordPrompts;
    this.retention = file.retention;
    this.tenantBudgets = file.tenantBudgets ?? {};
  }

  get hasModels(): boolean {
    return this.models.size > 0 || [...this.providers.values()].some(({ admitsAnyModel }) => admitsAnyModel);
  }
}
