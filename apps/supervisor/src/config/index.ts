// The settings, and the schemas of godmode.yaml.
export { Config } from './config.js';
export { ConfigModule } from './config.module.js';
export type { ModelConfig, ProviderConfig } from './model-config.js';
export type { RetentionPeriods } from './privacy-schema.js';
