import { join } from 'node:path';
import { range } from 'd3-array';
import { finish, toFlatLabel } from '../../src/main/api/contract';
import { readCsv } from '../support/files';

/** All that a user can see of a project. The roles of labeled images show only in a dataset, which goes to `out`. */
export async function heldBy(api, project, out) {
  const status = await api.status({ project });
  const hasClasses = status.task === 'classes';
  if (hasClasses) await finish(api.export({ project, format: 'dataset', out }));
  const annotations = hasClasses ? [] : await api.annotations({ project, ids: range(1, status.items + 1) });
  return {
    status,
    ledger: await api.ledger({ project }),
    marks: await api.marks({ project }),
    draft: await api.draft({ project }),
    dataset: hasClasses ? readCsv(join(out, 'labels.csv')) : [],
    // As the releases gave them, in JSON.
    annotations: JSON.parse(
      JSON.stringify(
        annotations.map(({ id, label, predicted }) => ({
          id,
          label: label && toFlatLabel(label),
          predicted: predicted && toFlatLabel(predicted),
        })),
      ),
    ),
  };
}

/** Undoes every edit, and gives the labels and decisions after each. */
export async function marksAfterEachUndo(api, project) {
  const history = [];
  while ((await api.marks({ project })).lastEdit !== null) {
    await finish(api.undo({ project }));
    history.push(await api.marks({ project }));
  }
  return history;
}
