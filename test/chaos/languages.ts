import { programs } from '../support/programs.mjs';

/** The workers that a chaos run is made with. `agents` is the folder of that language's agents. */
export const LANGUAGES = [
  { language: 'TypeScript', agents: 'agents', needs: [], env: {} },
  {
    language: 'Python',
    agents: 'python',
    needs: ['TEST_PYTHON'],
    env: { GODMODE_PYTHON: programs.TEST_PYTHON },
  },
];
