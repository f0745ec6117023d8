import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const tests = ['test/**', '**/*.spec.ts'];

export default defineConfig(
  { ignores: ['dist', '**/node_modules', '.godmode'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['{apps,libs,examples}/**/*.ts'],
    ignores: tests,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.check.json' } },
    rules: {
      // `return report(…)` is how a function that gives nothing leaves early.
      '@typescript-eslint/no-confusing-void-expression': 'off',
      // An entity is a class only for its decorators. Rows from hand-written SQL have its shape.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/no-misused-spread': ['error', { allow: ['StepRow', 'TaskRow'] }],
      // It does not see a use in a parameter's decorator.
      'no-useless-assignment': 'off',
      // A Nest module is a class with nothing but a decorator.
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
    },
  },
  { files: tests, languageOptions: { globals: globals.jest } },
  { files: ['test/**/*.ts', '**/*.spec.ts'], extends: [typescript.configs.recommended] },
);
