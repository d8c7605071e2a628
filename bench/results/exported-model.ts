// The exported model under Python's onnxruntime, on the original files, beside predictions.csv.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { max, mean } from 'd3-array';
import { shuffled, seeded } from '../../src/main/compute/random';
import { readCsv } from '../../test/support/files';
import { TRASHNET, imagesInArchive } from '../support/archives';
import { measureCommand } from '../support/command';
import { scratchFolder } from '../support/places';
import { pythonWith, runPeer } from '../support/python';

const [IMAGES, LABELS] = [300, 150];
const ARCHIVES = {
  TrashNet: TRASHNET,
  'Caltech-101': ['photos/caltech101.tar.gz', 'caltech101'],
  'CIFAR-10': ['cifar10/cifar10-test.tar.gz', 'test'],
} as const;

export async function compareExportedModels(): Promise<void> {
  const python = pythonWith('onnxruntime', ['onnxruntime', 'pillow']);
  const rows = [];
  for (const [dataset, [archive, top]] of Object.entries(ARCHIVES)) {
    const folder = scratchFolder();
    const [project, pool, table] = ['project', 'pool', 'labels.csv'].map((name) => join(folder, name));
    const images = shuffled(imagesInArchive(archive, top), seeded(0)).slice(0, IMAGES);
    const names = images.map(({ file }, place) => `${place}${extname(file)}`);
    mkdirSync(pool);
    images.forEach(({ file }, place) => copyFileSync(file, join(pool, names[place])));
    writeFileSync(
      table,
      ['path,label', ...images.slice(0, LABELS).map(({ label }, place) => `${names[place]},${label}`)].join(
        '\n',
      ),
    );

    for (const features of ['dinov2-small', 'builtin']) {
      await measureCommand(['add', project, '--pool', pool, '--labels', table, '--features', features]);
      const out = (format: string): string => join(folder, `${features} ${format}`);
      for (const format of ['predictions', 'model'])
        await measureCommand(['export', project, '--format', format, '--out', out(format)]);
      const ours = readCsv(join(out('predictions'), 'predictions.csv')) as Record<string, string>[];
      const theirs = runPeer<{ label: string; confidence: number }[]>(
        'exported_model.py',
        { model: join(out('model'), 'model.onnx'), files: ours.map(({ path }) => join(pool, path)) },
        python,
      );
      const gaps = ours.map(({ confidence }, row) => Math.abs(Number(confidence) - theirs[row].confidence));
      const differing = ours.filter(({ predicted }, row) => predicted !== theirs[row].label);
      rows.push({
        dataset,
        features,
        same: `${ours.length - differing.length} of ${ours.length}`,
        'confidence of the others': differing.map(({ confidence }) => confidence).join(' '),
        'mean gap': mean(gaps)?.toFixed(4),
        'largest gap': max(gaps)?.toFixed(4),
      });
    }
  }
  console.table(rows);
}
