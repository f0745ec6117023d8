import { Peers } from '../support/peers.js';
import { describeWith, SET_UPS } from '../support/suites.js';
import { boardTests } from './peers/board.js';
import { channelTests } from './peers/channels.js';
import { claimTests } from './peers/claims.js';
import { questionTests } from './peers/questions.js';

// Without Redis, a server runs the same queue as the embedded database does.
for (const { name, servers } of SET_UPS.filter((setUp) => setUp.name !== 'Postgres')) {
  describeWith(servers, `peers: ${name}`, () => {
    const peers = new Peers();
    beforeAll(() => peers.start(servers, { GODMODE_PUBLISH_RATE: '60' }));
    afterAll(() => peers.stack.stop());

    describe('channels', () => channelTests(peers));
    describe('questions', () => questionTests(peers));
    describe('claims', () => claimTests(peers));
    describe('the board', () => boardTests(peers));
  });
}
