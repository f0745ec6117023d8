import { badInputTests } from './gateway/bad-input.js';
import { everyProviderTests } from './gateway/every-provider.js';
import { passThroughTests } from './gateway/pass-through.js';
import { referenceTests } from './gateway/references.js';
import { startRig } from './gateway/rig.js';

const rig = startRig();

everyProviderTests(rig);
passThroughTests(rig);
describe('references to earlier replies', () => referenceTests(rig));
badInputTests(rig);
