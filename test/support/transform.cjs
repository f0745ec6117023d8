const { createTransformer } = require('@swc/jest');

const swc = createTransformer({
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
});

const needsCompiling = (source, path) => path.endsWith('.ts') || /^\s*(import|export)\b/m.test(source);

/** Compiles TypeScript and ES modules, and passes CommonJS through as it is. */
module.exports = {
  getCacheKey: swc.getCacheKey,
  process: (source, path, options) =>
    needsCompiling(source, path) ? swc.process(source, path, options) : { code: source },
};
