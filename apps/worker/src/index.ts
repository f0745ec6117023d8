export { runJob } from './job.js';
export { Sandbox } from './sandbox/sandbox.js';
export { assertAgentFolder, FolderWorker, inspectFolder } from './worker.js';
