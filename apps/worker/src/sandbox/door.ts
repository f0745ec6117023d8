// The first program in a sandbox that has no network. It listens on the sandbox's own loopback address, hands the
// socket out to the worker and ends, so that the worker is the only one there to talk to.
import { createServer } from 'node:net';

const server = createServer().listen(Number(process.argv[2]), '127.0.0.1', () => {
  process.send?.('door', server, undefined, () => process.exit());
});
