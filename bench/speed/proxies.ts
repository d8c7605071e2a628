import { join } from 'node:path';
import { range } from 'd3-array';
import { createWork } from '../../src/main/common/control/work';
import { startBackend } from '../../src/main/compute/backend/start';
import { seeded } from '../../src/main/compute/random';
import { pixelExtractor } from '../../src/main/features/pixel-features';
import { damage } from '../../src/main/images/damage';
import { PENALTY } from '../../src/main/learning/linear/softmax-regression';
import { DULO_SETTINGS } from '../../src/main/selection/dulo/dulo';
import { sampleUtilities } from '../../src/main/selection/dulo/utility-sampling';
import { readIdx, type LabeledImage } from '../support/idx';
import { DATA } from '../support/places';
import { packed, runPeer } from '../support/python';
import { correlation } from '../support/statistics';
import { report, timed } from './report';

/** The same 4,000 subsets of 300 MNIST images, scored by labelpick and by a scikit-learn loop. */
export async function timeProxies(): Promise<void> {
  const { name } = await startBackend();
  const images = readIdx(join(DATA, 'mnist'), 'train');
  const extractor = pixelExtractor(images[0].pixels);
  const examples = async (part: LabeledImage[]) => ({
    features: await extractor.extract(part.map(({ pixels }) => pixels)),
    targets: part.map(({ label }) => [label]),
    classCount: 10,
  });
  const [train, validation] = [await examples(images.slice(0, 300)), await examples(images.slice(300, 600))];
  const corrupted = await extractor.extract(
    await Promise.all(range(300).map((row) => damage(images[row].pixels, seeded(row)))),
  );

  const [seconds, samples] = await timed(() =>
    sampleUtilities({ train, corrupted, validation }, DULO_SETTINGS.sampling, seeded(0), createWork()),
  );
  const peer = runPeer<{ seconds: number; scores: number[] }>('proxies.py', {
    train: packed(train.features),
    corrupted: packed(corrupted),
    validation: packed(validation.features),
    trainClasses: train.targets.flat(),
    validationClasses: validation.targets.flat(),
    subsets: samples.map(({ subset }) => [...subset]),
    penalty: PENALTY,
  });
  const agreement = correlation(
    samples.map(({ score }) => score),
    peer.scores,
  );
  report(
    `${name}: 4,000 logistic proxies`,
    seconds,
    `scores correlate ${agreement.toFixed(3)} with the peer's`,
  );
  report(
    'scikit-learn: the same, one by one',
    peer.seconds,
    `${(peer.seconds / seconds).toFixed(1)} times as long`,
  );
}
