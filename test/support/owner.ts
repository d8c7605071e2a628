// A project of numbered pictures, and short words for what its owner does to it.
import { readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { range } from 'd3-array';
import { finish } from '../../src/main/api/contract';
import { imagesIn, labelsIn } from './engine';
import { newFolder, readCsv, write } from './files';
import { numberedImage, numberOf } from './numbered-images';

export const truthOf = (number) => (number % 2 ? 'owl' : 'fox');

export function swapNames(one, other) {
  renameSync(one, `${one}.spare`);
  renameSync(other, one);
  renameSync(`${one}.spare`, other);
}

/** Pictures 0 to 11 are the pool, and 24 to 31 are in class folders. */
export async function ownerOf(api) {
  const folder = newFolder();
  const at = (...names) => join(folder, ...names);
  const project = at('p.labelpick');
  const call = (route, input) => finish(api[route]({ project, ...input }));
  const draw = async (path, number) => write(at(path), await numberedImage(number));
  for (const number of range(12)) await draw(`pool/${number}.png`, number);
  for (const number of range(24, 32)) await draw(`labeled/${truthOf(number)}/${number}.png`, number);
  await call('add', { pool: at('pool'), labels: at('labeled') });

  async function idsOf(...numbers) {
    const images = await imagesIn(api, project);
    return numbers.map((number) => images.find(({ path }) => basename(path) === `${number}.png`).id);
  }
  const byNumber = (entries) =>
    Object.fromEntries(entries.map(([path, value]) => [parseInt(basename(path)), value]));
  let files = 0;

  /** Selects and exports a batch. Its `sheet` is the package's own, filled in by looking at the pictures. */
  async function send(request = {}, order = {}) {
    const pricing = { kind: 'flat', price: '0.5' };
    const draft = await call('select', { strategy: 'random', budget: 8, pricing, ...request });
    const out = at(`order ${draft.id}`);
    await call('export', { format: 'folder', out, ...order });
    const rows = readCsv(join(out, 'batch.csv'));
    for (const row of rows) row.number = await numberOf(join(out, row.file));
    const numbers = (role) =>
      draft.picks
        .slice(0, draft.budget)
        .flatMap((pick) => (pick.role === role ? parseInt(basename(pick.path)) : []));
    const sheet = (answer = truthOf, nameOf = ({ key }) => key) => {
      const lines = rows.flatMap((row) => (answer(row.number) ? `${nameOf(row)},${answer(row.number)}` : []));
      return write(at(`answers ${++files}.csv`), ['file,label', ...lines].join('\n'));
    };
    return {
      id: draft.id,
      out,
      rows,
      sheet,
      train: numbers('train'),
      test: numbers('test'),
      checks: numbers('check'),
    };
  }

  return {
    at,
    project,
    call,
    draw,
    idsOf,
    send,
    text: (path) => readFileSync(at(path), 'utf8'),
    ask: (route, input) => api[route]({ project, ...input }),
    label: async (number, name) => call('label', { ids: await idsOf(number), class: name }),
    table: (name, rows, terms) =>
      call('add', { labels: write(at(name), ['path,label', ...rows].join('\n')), ...terms }),
    receive: (file, terms) => call('receive', { file, ...terms }),
    /** By the number in each file's name. */
    labels: async () => byNumber(Object.entries(await labelsIn(api, project))),
    account: async (id) => (await api.ledger({ project })).batches.find(({ batch }) => batch === id),
    /** Each picture's folder in a dataset, such as `train/owl`, by what it shows. */
    async dataset() {
      const out = at(`dataset ${++files}`);
      const { warnings } = await call('export', { format: 'dataset', out });
      const places = {};
      for (const { file } of readCsv(join(out, 'labels.csv')))
        places[await numberOf(join(out, file))] = file.split('/').slice(0, 2).join('/');
      return { places, warnings };
    },
  };
}
