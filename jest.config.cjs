// Jest's ES module mode needs Node 24, so everything is compiled to CommonJS for it.
module.exports = {
  roots: ['apps', 'libs', 'test'],
  testMatch: ['**/*.spec.ts'],
  // These take long, or need the network or a cluster, and have commands of their own.
  testPathIgnorePatterns: [
    '/node_modules/',
    '<rootDir>/test/(browser|chaos|kubernetes|live|models|package|python|security)/',
  ],
  testTimeout: 120_000,
  // More than the cores of a small machine, since a test often waits for a timer or a lease.
  maxWorkers: 3,
  // A worker keeps some of what each file has loaded, so one that has grown is replaced between files.
  workerIdleMemoryLimit: '1GB',
  testSequencer: '<rootDir>/test/support/sequencer.cjs',
  globalSetup: '<rootDir>/test/support/global-setup.cjs',
  transform: { '\\.(ts|m?js)$': '<rootDir>/test/support/transform.cjs' },
  transformIgnorePatterns: [],
  moduleNameMapper: {
    '^godmode/testing$': '<rootDir>/libs/sdk/src/testing/index.ts',
    '^godmode/(sdk|client)$': '<rootDir>/libs/$1/src/index.ts',
    '^#(protocol|sdk|telemetry|util|validation)/(.+)$': '<rootDir>/libs/$1/src/$2.ts',
    '^#(protocol|sdk|telemetry|client|settings)$': '<rootDir>/libs/$1/src/index.ts',
  },
  resolver: '<rootDir>/test/support/resolve.cjs',
};
