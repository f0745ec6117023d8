// Calls to model providers, within their limits and the budgets, and the gateway that speaks their API.
export { GatewayModule } from './gateway/index.js';
export { Embedder, LiveCalls, MODELS_ENTITIES, ModelsModule, tryModel } from './models/index.js';
