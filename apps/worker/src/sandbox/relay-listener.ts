// The first program in a sandbox that has no network. It listens on the sandbox's loopback address, passes the socket
// to the worker and exits. The worker relays that socket to the supervisor, and nothing else is reachable.
import { createServer } from 'node:net';

const server = createServer().listen(Number(process.argv[2]), '127.0.0.1', () => {
  process.send?.('listener', server, undefined, () => process.exit());
});
