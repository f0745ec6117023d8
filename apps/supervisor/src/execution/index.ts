// Running attempts on workers and in Kubernetes Jobs, and recovering those that are lost.
export { ExecutionModule } from './execution.module.js';
export { KUBERNETES_TABLES } from './kubernetes/index.js';
