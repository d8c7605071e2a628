import { join } from 'node:path';
import { finish } from '../../src/main/api/contract';
import { readCsv } from '../support/files';

/** All that a user can see of a project. The roles of labeled images show only in a dataset, which goes to `out`. */
export async function heldBy(api, project, out) {
  await finish(api.export({ project, format: 'dataset', out }));
  return {
    status: await api.status({ project }),
    ledger: await api.ledger({ project }),
    marks: await api.marks({ project }),
    draft: await api.draft({ project }),
    dataset: readCsv(join(out, 'labels.csv')),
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
