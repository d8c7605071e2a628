import { defineConfig } from 'oxlint';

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
  group: [
    `{..,../..,../../..}/{,main/}{${LAYERS.filter((layer) => !allowed.includes(layer)).join()}}{,/**}`,
    ...['api/contract', ...allowed].map((path) => `!**/${path}`),
  ],
  message: `Of the engine, only ${['api/contract', ...allowed].join(', ')} may be imported here.`,
});
const beyondNumbers = {
  regex: `${layers(['features', 'images', 'formats', 'store'])}|^(node:fs|better-sqlite3|sharp)`,
  message: 'Analysis, selection and learning know nothing of files or SQL.',
};
const tensorflow = { regex: '^@tensorflow/', message: 'Only compute, learning and DULO know TensorFlow.js.' };
const onlyForThePage = (...allowed) => ({
  group: ['**', ...allowed.map((path) => `!${path}`)],
  message: 'The page loads these files.',
});

const beyondProps = {
  group: [
    '@{orpc,tanstack}/**',
    '../**',
    '!../rules',
    '!**/api/contract',
    '!**/editors/*',
    '!**/components/{buttons,text}',
    '!**/format',
  ],
  message: 'An editor takes a label and gives a label, through props alone.',
};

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
  domain: [
    onlyForThePage('zod', '@orpc/contract', 'big.js', 'd3-array', 'fastest-levenshtein', './**', '../*/*'),
  ],
};

const errors = (...rules) => Object.fromEntries(rules.map((rule) => [rule, 'error']));

export default defineConfig({
  plugins: ['typescript', 'oxc', 'import'],
  jsPlugins: ['./lint/no-task-question.js'],
  categories: { correctness: 'error' },
  options: { reportUnusedDisableDirectives: 'error' },
  rules: {
    ...errors(
      'no-array-constructor',
      'no-case-declarations',
      'no-empty',
      'no-fallthrough',
      'no-prototype-builtins',
      'no-regex-spaces',
      'no-unexpected-multiline',
      'no-useless-assignment',
      'no-var',
      'prefer-const',
      'prefer-rest-params',
      'prefer-spread',
      'preserve-caught-error',
      'typescript/ban-ts-comment',
      'typescript/no-empty-object-type',
      'typescript/no-explicit-any',
      'typescript/no-namespace',
      'typescript/no-require-imports',
      'typescript/no-unnecessary-type-constraint',
      'typescript/no-unsafe-function-type',
    ),
    'import/no-cycle': ['error', { ignoreTypes: false }],
    // The store runs its statements as tagged templates.
    'no-unused-expressions': ['error', { allowTaggedTemplates: true }],
    // Strings are spread to count code points, and `void` keeps a short arrow from returning a value.
    'typescript/no-misused-spread': 'off',
    'typescript/no-meaningless-void-operator': 'off',
  },
  overrides: [
    {
      files: ['src/**'],
      rules: {
        ...errors(
          'typescript/no-misused-promises',
          'typescript/no-unnecessary-type-assertion',
          'typescript/no-unsafe-argument',
          'typescript/no-unsafe-assignment',
          'typescript/no-unsafe-call',
          'typescript/no-unsafe-enum-comparison',
          'typescript/no-unsafe-member-access',
          'typescript/no-unsafe-return',
          'typescript/only-throw-error',
          'typescript/prefer-promise-reject-errors',
          'typescript/require-await',
          'typescript/restrict-plus-operands',
        ),
      },
    },
    {
      files: ['src/renderer/**', 'src/tasks/*/page/**'],
      plugins: ['react'],
      rules: {
        ...errors('react/rules-of-hooks', 'react/unsupported-syntax'),
        // That rule is for React Compiler, which is not used.
        'react/incompatible-library': 'off',
      },
    },
    { files: ['src/{main,preload,renderer}/**'], rules: errors('labelpick/no-task-question') },
    // A migration is about the tasks that there were.
    { files: ['src/main/store/migrations/**'], rules: { 'labelpick/no-task-question': 'off' } },
    ...LAYERS.map((layer) =>
      forbid([`src/main/${layer}{.ts,/**/*.ts}`], upwards(layer), ...(FORBIDDEN[layer] ?? [tensorflow])),
    ),
    forbid(['src/tasks/**/*.ts'], upwards('tasks')),

    forbid(['src/{preload,renderer}/**/*.{ts,tsx}'], beyondContract()),
    forbid(
      ['src/tasks/*/page/*.{ts,tsx}', 'src/renderer/{editors/*,components/{buttons,text},format}.{ts,tsx}'],
      beyondProps,
    ),
    forbid(
      ['src/renderer/{sitting,package-page}/*.{ts,tsx}'],
      {
        group: ['@{orpc,tanstack}/**', '../{engine,workbench,explorer,pictures,messages}/**'],
        message: "A package's page has no engine.",
      },
      beyondContract(),
    ),
    forbid(['src/main/selection/dulo/*.ts'], upwards('selection'), beyondNumbers),
    forbid(
      ['src/main/api/contract/*.ts', 'src/main/app/*/contract.ts'],
      onlyForThePage(
        'zod',
        '@orpc/contract',
        './*',
        '../*/contract',
        '../../app/*/contract',
        '../../domain/**',
      ),
    ),
  ],
});
