import type { Work } from '../../common/control/work';
import { keyOf } from '../../common/digest';
import type { Matrix } from '../../compute/matrix';
import type { Item } from '../../domain/items/item';
import type { Imported } from '../../features/choice';
import type { Extractor } from '../../features/extractor';
import type { Targets } from '../../learning/examples/examples';
import { weigh, weighLayers, type Weighing } from '../../learning/heads/layer-weights';
import { burstNumbers } from '../../store/bursts';
import type { Project } from '../../store/project';
import { featuresOf, middleColumnsOf } from './item-features';

/** Raise it when the same labels would give other weights. */
const VERSION = 1;

export interface WeighedFeatures {
  weighing: Weighing;
  featuresOf: (items: Item[]) => Promise<Matrix>;
}

/** The features as the labels weigh them. The model and the strategies both have these. A back end must be started. */
export async function weighedFeatures(
  project: Project,
  source: Extractor | Imported,
  { items, targets, names }: { items: Item[]; targets: Targets; names: string[] },
  work: Work,
): Promise<WeighedFeatures> {
  const [middle, bursts] = [middleColumnsOf(source), burstNumbers(project.db, items)];
  async function byLabels(): Promise<Weighing> {
    const features = await featuresOf(items, source, project, work, { withMiddle: true });
    work.stage('Weighing the features');
    return weighLayers({ features, targets, classCount: names.length }, bursts, middle);
  }
  const key = () =>
    keyOf(
      VERSION,
      'id' in source && source.id,
      items.map(({ hash }) => hash),
      targets,
      [...bursts],
    );
  const weighing =
    middle > 0
      ? await project.cache.rememberLatest('weighing', key(), byLabels)
      : { means: new Float32Array(), factor: 0 };
  const withMiddle = weighing.factor > 0;
  return {
    weighing,
    async featuresOf(some) {
      const features = await featuresOf(some, source, project, work, { withMiddle });
      return withMiddle ? weigh(features, weighing) : features;
    },
  };
}
