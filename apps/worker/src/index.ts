export { assertAgentFolder, FolderWorker, inspectFolder } from './worker.js';
