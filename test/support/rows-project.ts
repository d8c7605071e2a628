import { join } from 'node:path';
import { range } from 'd3-array';
import { writeNpy } from './feature-files';
import { newFolder, readCsv, write } from './files';
import { clouds } from './numbers';

const NAMES = ['fox', 'owl', 'elk', 'hen', 'cod', 'yak'];

/** A project of numbered rows of features, of which the first are labeled. By default its model is right on about nine in ten. */
export async function rowsProject(
  { api, run },
  { labeled = 60, pool = 500, examples = clouds(labeled + pool, 20, 3, 0) } = {},
) {
  const folder = newFolder();
  const project = join(folder, 'p.labelpick');
  const call = (route, input) => run(api[route]({ project, ...input }));
  const { features, targets } = examples;
  const truthOf = (path) =>
    targets[parseInt(path)]
      .map((label) => NAMES[label] ?? `kind ${label}`)
      .sort()
      .join('; ') || 'nothing here';
  const paths = range(features.rows).map((row) => `${row}.jpg`);

  let files = 0;
  const newPath = (ending = '') => join(folder, `${++files}${ending}`);
  const table = (some, answer = truthOf) =>
    write(newPath('.csv'), ['path,label', ...some.map((path) => `${path},${answer(path)}`)].join('\n'));
  await call('add', {
    features: writeNpy(join(folder, 'rows.npy'), paths, features),
    labels: table(paths.slice(0, labeled)),
  });

  async function exported(format, request) {
    const out = newPath();
    await call('export', { format, out, ...request });
    return out;
  }

  return {
    project,
    call,
    features,
    truthOf,
    table,
    exported,
    ask: (route, input) => api[route]({ project, ...input }),
    predictions: async (request) => readCsv(join(await exported('predictions', request), 'predictions.csv')),

    /** Exports the draft, and returns its paths. */
    async send() {
      const { picks, budget } = await api.draft({ project });
      await exported('folder');
      return picks.slice(0, budget).map(({ path }) => path);
    },
    answer: (some, answer, request) => call('receive', { file: table(some, answer), ...request }),
  };
}
