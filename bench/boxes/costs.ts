// With a price for each box, whether the true cost lies in the range that is shown, and how much of the money it uses.
import { cumsum, mean, range } from 'd3-array';
import { percent } from '../../src/main/common/words';
import { runningBoxes } from '../../src/main/domain/box-count';
import { drawOf, rankingOf } from './order';
import { BOX_SETS, picturesOf, type BoxSetName } from './sets';

const SEEDS = range(Number(process.env.FROM ?? 0), Number(process.env.FROM ?? 0) + 25);
/** In boxes. Without a price for the image, all of the cost is uncertain. */
const IMAGE_PRICES = [0, 1];

export async function measureCosts(): Promise<void> {
  const rows = [];
  for (const name of Object.keys(BOX_SETS) as BoxSetName[]) {
    const [pictures, { budgets }] = [await picturesOf(name), BOX_SETS[name]];
    for (const image of IMAGE_PRICES) {
      const orders: Record<'holds' | 'used' | 'overruns' | 'ratio', number>[] = [];
      for (const seed of SEEDS) {
        const ranking = await rankingOf(drawOf(name, pictures, seed, false), { image, box: 1 });
        const [shown, truths] = [
          runningBoxes(ranking.map(({ estimate }) => estimate)),
          cumsum(ranking, ({ picture }) => picture.boxes.length),
        ];
        for (const money of budgets) {
          const last = shown.findLastIndex(({ high }, place) => high + image * (place + 1) <= money);
          const [{ low, expected, high }, truth] = [shown[last], truths[last]];
          const used = (truth + image * (last + 1)) / money;
          orders.push({
            holds: Number(low <= truth && truth <= high),
            used,
            overruns: Number(used > 1),
            ratio: truth / expected,
          });
        }
      }
      const share = (value: (order: (typeof orders)[number]) => number): string =>
        percent(mean(orders, value) ?? 0);
      rows.push({
        set: name,
        'an image costs': `${image} boxes`,
        'range holds': share(({ holds }) => holds),
        'money used': share(({ used }) => used),
        overruns: share(({ overruns }) => overruns),
        'true over expected': share(({ ratio }) => ratio),
      });
    }
  }
  console.table(rows);
}
