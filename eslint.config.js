import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

const tests = ['test/**', '**/*.spec.ts'];

export default defineConfig(
  {
    ignores: ['dist', '**/node_modules', '**/.venv', '.godmode', 'test/compatibility/released'],
  },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['{apps,libs,examples,sdks}/**/*.{ts,tsx}'],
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
  {
    files: ['apps/console/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [reactHooks.configs.flat.recommended],
    languageOptions: { parserOptions: { project: './apps/console/tsconfig.json' } },
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]',
          message: 'What agents and people wrote is shown as text, never as markup.',
        },
      ],
    },
  },
  { files: tests, languageOptions: { globals: globals.jest } },
  { files: ['test/**/*.ts', '**/*.spec.ts'], extends: [typescript.configs.recommended] },
);
