export { runJob } from './job.js';
export { assertAgentFolder, FolderWorker, inspectFolder } from './worker.js';
