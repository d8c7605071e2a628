// The whole of each command, on imported features, beside scikit-learn doing the same sums on the same rows.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { report } from '../speed/report';
import { measureCommand } from '../support/command';
import { writeMadeProject } from '../support/made-features';
import { scratchFolder } from '../support/places';
import { pythonWith, runPeer } from '../support/python';

const [LABELS, POOL, CLASSES] = [5000, 200_000, 10];

export async function timeResults(): Promise<void> {
  const folder = scratchFolder();
  const inputs = await writeMadeProject(folder, { labeled: LABELS, pool: POOL, classCount: CLASSES });
  const commands = {
    'Evaluating 5,000 labels': ['evaluate'],
    'Forecasting from 5,000 labels': ['forecast', '--budget=5000'],
    'Predicting 205,000 items': ['export', '--format=predictions'],
  };
  const project = join(folder, 'made.labelpick');
  await measureCommand(['add', project, ...inputs]);
  for (const backend of ['tensorflow', 'wasm']) {
    for (const [what, [command, ...flags]] of Object.entries(commands)) {
      // A copy for each, or one would find the model that another has trained.
      const copy = join(folder, 'copy.labelpick');
      cpSync(project, copy, { recursive: true });
      const out = command === 'export' ? [`--out=${join(folder, backend)}`] : [];
      const { seconds } = await measureCommand(
        [command, copy, ...flags, ...out],
        { LABELPICK_BACKEND: backend },
        { watchMemory: false },
      );
      report(`${backend}: ${what}`, seconds);
      rmSync(copy, { recursive: true });
    }
  }
  const peer = runPeer<Record<'validating' | 'predicting', number>>(
    'kernel_ridge.py',
    {
      folder,
      labels: LABELS,
    },
    pythonWith('scikit-learn', ['scikit-learn']),
  );
  report('scikit-learn: five-fold cross-validation alone', peer.validating);
  report('scikit-learn: training and predicting alone', peer.predicting);
}
