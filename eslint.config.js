import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Imports point down this list. docs/architecture.md says why. */
const LAYERS = [
  'desktop',
  'cli',
  'server',
  'library',
  'api',
  'app',
  'sources',
  'tasks',
  'analysis',
  'selection',
  'learning',
  'features',
  'worker',
  'images',
  'formats',
  'store',
  'compute',
  'common',
  'domain',
];

const forbid = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});
const layers = (names) => `^(\\.\\./)+(main/)?(${names.join('|')})(/|$)`;

const upwards = (layer) => ({
  regex: layers([...LAYERS.slice(0, LAYERS.indexOf(layer)), 'preload', 'renderer']),
  message: 'Imports point down the layers.',
});
const beyondContract = (...allowed) => ({
  regex: `(?!.*/(${['api/contract', ...allowed].join('|')})$)${layers(LAYERS.filter((layer) => !allowed.includes(layer)))}`,
  message: `Of the engine, only ${['api/contract', ...allowed].join(', ')} may be imported here.`,
});
const beyondNumbers = {
  regex: `${layers(['features', 'images', 'formats', 'store'])}|^(node:fs|better-sqlite3|sharp)`,
  message: 'Analysis, selection and learning know nothing of files or SQL.',
};
const tensorflow = { regex: '^@tensorflow/', message: 'Only compute and learning know TensorFlow.js.' };
const onlyForThePage = (allowed) => ({ regex: `^(?!(${allowed})$)`, message: 'The page loads these files.' });

const fork = {
  regex: 'child_process$',
  importNames: ['fork'],
  message: 'Electron 45 refuses fork in a package, which has the RunAsNode fuse off. Use spawn.',
};

/** What a layer may not import, besides the layers above it. Most only have to do without TensorFlow.js. */
const FORBIDDEN = {
  desktop: [tensorflow, beyondContract(), fork],
  cli: [tensorflow, beyondContract('server', 'api/labelpick', 'common')],
  server: [tensorflow, beyondContract('api/labelpick', 'common')],
  library: [tensorflow, beyondContract('api/labelpick', 'library')],
  analysis: [tensorflow, beyondNumbers],
  selection: [tensorflow, beyondNumbers],
  learning: [beyondNumbers],
  compute: [],
  domain: [onlyForThePage('zod|big\\.js|d3-array|fastest-levenshtein|\\./[a-z-]+')],
};

export default defineConfig(
  globalIgnores(['out', 'dist', 'test-results', 'electron.vite.config.*.mjs']),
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
  LAYERS.map((layer) =>
    forbid([`src/main/${layer}{.ts,/**/*.ts}`], upwards(layer), ...(FORBIDDEN[layer] ?? [tensorflow])),
  ),
  forbid(['src/{preload,renderer}/**/*.{ts,tsx}'], beyondContract()),
  forbid(
    ['src/main/api/contract/*.ts'],
    onlyForThePage('zod|@orpc/contract|(\\.|\\.\\./\\.\\./domain)/[a-z-]+'),
  ),
);
