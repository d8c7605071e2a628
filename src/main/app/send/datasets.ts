import { taskOf } from '../../../tasks';
import { UserError } from '../../common/messages/errors';
import type { DatasetFormat } from '../../formats/datasets/dataset';
import type { Database } from '../../store/database';
import type { DatasetName } from './contract';

export function requireDataset(db: Database, format: DatasetName): DatasetFormat {
  const task = taskOf(db);
  const dataset = task.formats.datasets[format];
  if (!dataset)
    throw new UserError(
      `The format ${format} cannot hold this project's ${task.name}. Export it as a dataset.`,
    );
  return dataset;
}
