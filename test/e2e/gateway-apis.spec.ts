import { badInputTests } from './gateway/bad-input.js';
import { cutReplyTests } from './gateway/cut-replies.js';
import { everyProviderTests } from './gateway/every-provider.js';
import { passThroughTests } from './gateway/pass-through.js';
import { referenceTests } from './gateway/references.js';
import { startRig } from './gateway/rig.js';

const rig = startRig();

everyProviderTests(rig);
passThroughTests(rig);
describe('references to earlier replies', () => referenceTests(rig));
describe('a reply that is cut off', () => cutReplyTests(rig));
badInputTests(rig);
