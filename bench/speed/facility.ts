import { join } from 'node:path';
import { startBackend } from '../../src/main/compute/backend/start';
import { zeros } from '../../src/main/compute/matrix';
import { pixelExtractor } from '../../src/main/features/pixel-features';
import { scalesOf } from '../../src/main/selection/scales';
import { pick, selectionOf } from '../../test/support/selections';
import { readIdx } from '../support/idx';
import { DATA } from '../support/places';
import { packed, runPeer } from '../support/python';
import { report, timed } from './report';

interface Answer {
  ours: number;
  peers: { name: string; seconds: number; objective: number }[];
}

/** Plain facility location, which is `facility` with no labels: 1,000 of 20,000 MNIST images, from their features. */
export async function timeFacility(): Promise<void> {
  const { name } = await startBackend();
  const images = readIdx(join(DATA, 'mnist'), 'train')
    .slice(0, 20_000)
    .map(({ pixels }) => pixels);
  const pool = await pixelExtractor(images[0]).extract(images);
  const selection = selectionOf(
    pool,
    { features: zeros(0, 0), targets: [], classCount: 0 },
    { budget: { items: 1000 } },
  );

  const [seconds, picks] = await timed(() => pick('facility', selection));
  const { centre, width } = await scalesOf(selection);
  const { ours, peers } = runPeer<Answer>('facility.py', {
    pool: packed(pool),
    centre: packed({ ...pool, data: centre }),
    width,
    picks,
  });
  report(`${name}: facility location, 1,000 of 20,000`, seconds);
  for (const peer of peers) {
    report(
      `${peer.name}: the same`,
      peer.seconds,
      `${(peer.seconds / seconds).toFixed(1)} times as long; ours has ${((100 * ours) / peer.objective).toFixed(2)}% of its objective`,
    );
  }
}
