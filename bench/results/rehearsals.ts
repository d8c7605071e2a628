// What a rehearsal finds in 600 labels. `random` is rehearsed against itself, so any verdict on it is a false alarm.
import { group, mean, range } from 'd3-array';
import { rehearsableRows, rehearse } from '../../src/main/analysis/rehearsal/rehearse';
import { createWork } from '../../src/main/common/control/work';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { findStrategy } from '../../src/main/selection/registry';
import { metric } from '../../src/tasks/classes/metric';
import { Trial } from '../quality/trial';

const DATASETS = ['Caltech-101, judging half', 'CIFAR-10', 'TrashNet'] as const;
const [LABELS, DRAWS] = [600, 8];

export async function measureRehearsals(): Promise<void> {
  const rows = [];
  for (const dataset of DATASETS) {
    const trialOf = await Trial.source(dataset);
    const gains = [];
    for (const seed of range(DRAWS)) {
      const { labeled, learner } = trialOf({ dataset, scenario: 'clean', seed, labeled: LABELS }).selection(
        { strategy: 'random' },
        0,
      );
      const all = { ...labeled, features: await labeled.features() };
      const examples = takeExamples(all, rehearsableRows(all.targets, seed));
      gains.push(
        ...(
          await rehearse(
            { examples, learner, metric },
            ['auto', 'margin', 'random'].map(findStrategy),
            seed,
            createWork(),
          )
        ).strategies,
      );
    }
    for (const [strategy, own] of group(gains, ({ name }) => name)) {
      rows.push({
        dataset,
        strategy,
        gain: mean(own, ({ gain }) => gain)?.toFixed(1),
        reach: mean(own, ({ gain, high }) => high - gain)?.toFixed(1),
        'labels saved': mean(own, ({ saved }) => saved.labels)?.toFixed(0),
        'not ties': `${own.filter(({ verdict }) => verdict !== 'tie').length} of ${DRAWS}`,
      });
    }
  }
  console.table(rows);
}
