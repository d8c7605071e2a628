import { classesOf } from '../../domain/labels/label';
import { max } from 'd3-array';
import { taskOf } from '../../../tasks';
import { byName } from '../../common/messages/words';
import type { PredictionColumns } from '../../domain/labels/prediction';
import { NOTHING_HERE } from '../../domain/labels/task';
import { predictionsOf } from '../../store/predictions';
import type { Project } from '../../store/project';

export function predictionColumns({ db }: Project): PredictionColumns {
  const [task, predictions] = [taskOf(db), predictionsOf(db)];
  const doubts = new Float32Array((max(predictions.keys()) ?? 0) + 1).fill(NaN);
  const members = new Map<string, number[]>();
  for (const [id, prediction] of predictions) {
    doubts[id] = prediction.doubt ?? task.doubtOf(prediction);
    const label = task.predicted(prediction);
    const classes = label === null ? undefined : classesOf(label);
    for (const name of classes?.length === 0 ? [NOTHING_HERE] : (classes ?? []))
      if (!members.get(name)?.push(id)) members.set(name, [id]);
  }
  return {
    doubts: new Blob([doubts]),
    classes: [...members]
      .sort(([a], [b]) => byName(a, b))
      .map(([name, ids]) => ({ name, ids: new Blob([Int32Array.from(ids)]) })),
  };
}
