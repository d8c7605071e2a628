// What the heads score from so many random labels, and whether outside tools say the same of our files.
import { join } from 'node:path';
import { finish, type Progress } from '../../src/main/api/contract';
import { seeded, shuffled } from '../../src/main/compute/random';
import { withEngine } from '../support/engine';
import { pythonWith, runPeer } from '../support/python';
import { loadSet, setsAmong, withTestedProject, type SetName } from './sets';

export const PEERS = ['torch', 'torchvision', 'timm', 'pycocotools', 'onnxruntime'];
const SIZES: Record<SetName, number[]> = {
  CamVid: [30, 100],
  Aquarium: [30, 100, 448],
  clothing: [30, 100],
  'NEU-DET': [30, 100],
};
/** With so many labels, the exports are checked, and a detector of another kind is trained. */
const CHECKED = 100;

export async function measureHeads(): Promise<void> {
  const [python, rows] = [pythonWith('detector', PEERS), [] as object[]];
  for (const name of setsAmong(['CamVid', 'Aquarium', 'clothing', 'NEU-DET'])) {
    const set = await loadSet(name);
    const train = shuffled(set.rest, seeded(0, 'labels')).slice(0, SIZES[name].at(-1));
    await withEngine((api) =>
      withTestedProject(api, set, train, async ({ project, folder, label }) => {
        for (const size of SIZES[name]) {
          await label(train.slice(0, size));
          const watch = trainingWatch();
          const model = join(folder, `model ${size}`);
          await finish(api.export({ project, format: 'model', out: model }), watch.note);
          const evaluation = await finish(api.evaluate({ project }));
          const row = {
            set: name,
            labels: evaluation?.labels,
            tested: evaluation?.score && evaluation.scored,
            score: (100 * (evaluation?.score ?? NaN)).toFixed(1),
            interval: [evaluation?.low, evaluation?.high]
              .map((end) => (100 * (end ?? NaN)).toFixed(1))
              .join(' to '),
            seconds: watch.seconds().toFixed(0),
          };
          const outside = size === CHECKED ? await byPeers() : {};
          rows.push({ ...row, ...outside });
          console.error(rows.at(-1));

          async function byPeers(): Promise<object> {
            for (const format of ['coco', 'predictions'] as const)
              await finish(api.export({ project, format, out: join(folder, format) }));
            return runPeer('score_objects.py', { task: set.task, folder, model, root: set.root }, python);
          }
        }
      }),
    );
    if (set.task === 'boxes') {
      const plain = (some: typeof train) => some.map(({ file, label }) => ({ file, objects: label.objects }));
      const peer = runPeer<object>(
        'fine_tune.py',
        { train: plain(train.slice(0, CHECKED)), test: plain(set.test) },
        python,
      );
      rows.push({ set: `${name}, a fine-tuned ResNet-18`, labels: CHECKED, ...peer });
      console.error(rows.at(-1));
    }
  }
  console.table(rows);
}

/** From the tokens' being there to the network's being trained, in seconds. */
function trainingWatch() {
  const times = new Map<string, number>();
  let last: { stage: string; at: number } | undefined;
  return {
    note: ({ stage }: Progress): void => {
      const at = performance.now();
      if (last) times.set(last.stage, (times.get(last.stage) ?? 0) + at - last.at);
      last = { stage, at };
    },
    seconds: () =>
      [...times].reduce(
        (total, [stage, time]) => total + (/^(Training|Summarising)/.test(stage) ? time : 0),
        0,
      ) / 1000,
  };
}
