// Running attempts on workers and in Kubernetes Jobs, and recovering those that are lost.
export { DispatchModule } from './dispatch/index.js';
export { KUBERNETES_ENTITIES, KubernetesModule } from './kubernetes/index.js';
export { RecoveryModule } from './recovery/index.js';
