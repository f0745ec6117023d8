export { type BridgeOptions, runBridge } from './bridge.js';
