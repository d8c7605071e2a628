import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Imports point down this list. docs/architecture.md says why. */
const LAYERS = [
  'desktop',
  'cli',
  'server',
  'api',
  'workflow',
  'analysis',
  'selection',
  'learning',
  'features',
  'images',
  'formats',
  'store',
  'compute',
  'common',
];

const forbid = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});
const layers = (names) => `^(\\.\\./)+(${names.join('|')})/`;

const upwards = (layer) => ({
  regex: layers([...LAYERS.slice(0, LAYERS.indexOf(layer)), 'preload', 'renderer']),
  message: 'Imports point down the layers.',
});
const beyondContract = {
  regex: `^(\\.\\./)+(main/)?(?!api/contract$)(${LAYERS.join('|')})/`,
  message: 'Of the engine, only api/contract may be imported here.',
};
const beyondNumbers = {
  regex: `${layers(['features', 'images', 'formats', 'store'])}|^(node:fs|better-sqlite3|sharp)`,
  message: 'Analysis, selection and learning know nothing of files or SQL.',
};

export default defineConfig(
  globalIgnores(['out', 'dist', 'test-results']),
  js.configs.recommended,
  tseslint.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: { process: 'readonly' } } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ['src/renderer/**'],
    ignores: ['**/*.{css,html,json,svg}'],
    extends: [reactHooks.configs.flat.recommended],
    // That rule is for React Compiler, which is not used.
    rules: { 'react-hooks/incompatible-library': 'off' },
  },
  LAYERS.map((layer) => forbid([`src/main/${layer}/**/*.ts`], upwards(layer))),
  ['analysis', 'selection', 'learning'].map((layer) =>
    forbid([`src/main/${layer}/**/*.ts`], upwards(layer), beyondNumbers),
  ),
  forbid(['src/{main/desktop,preload,renderer}/**/*.{ts,tsx}'], beyondContract),
  forbid(['src/main/api/contract/*.ts'], {
    regex: '^(?!(zod|@orpc/contract|\\./[a-z]+)$)',
    message: 'The page loads these files.',
  }),
);
