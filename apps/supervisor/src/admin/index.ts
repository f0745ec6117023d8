// What operators use: keys, the overview, health, Bull Board, the console, privacy and changing the secret.
export { BullBoardModule } from './bull-board/index.js';
export { ConsoleModule } from './console/index.js';
export { HealthModule } from './health/index.js';
export { KeysModule } from './keys/index.js';
export { OverviewModule } from './overview/index.js';
export { PrivacyModule, type Subject } from './privacy/index.js';
export { Keyring, missingSecret, type Ring, RING, SecretsModule } from './secrets/index.js';
