import { min } from 'd3-array';
import { Tally, type Costs } from '../cost/costs';
import { Quota, type Cap } from './quota';

/** What the user has ruled, about items that `Costs` knows. */
export interface Admission {
  /** In the batch whatever a strategy says. */
  fixed: number[];
  /** True of the fixed too, which cannot come twice. */
  isBarred(item: number): boolean;
  caps?: Cap[];
}

export const ADMIT_ALL: Admission = { fixed: [], isBarred: () => false };

/** The order in which a budget buys: the fixed items, and then the picks that are admitted. */
export class Lineup {
  readonly items: number[] = [];
  /** The true cost of each prefix. */
  readonly units: number[] = [];
  private tally: Tally;
  private readonly quota: Quota;

  constructor(
    costs: Costs,
    private readonly admission: Admission,
  ) {
    this.tally = new Tally(costs);
    this.quota = new Quota(admission.caps);
    for (const item of admission.fixed) this.append(item);
  }

  get total(): number {
    return this.units.at(-1) ?? 0;
  }

  offer(item: number): void {
    if (this.admission.isBarred(item) || !this.quota.hasRoomFor(item)) return;
    this.quota.add(item);
    this.append(item);
  }

  private append(item: number): void {
    this.tally = this.tally.with(item);
    this.items.push(item);
    this.units.push(this.tally.total);
  }
}

/** How long a lineup of these many items can grow. Under caps that cross, a given order may end sooner. */
export function capacityOf(admission: Admission, itemCount: number): number {
  const under = (caps: Cap[]): number => {
    const lineup = new Lineup({ own: () => 0 }, { ...admission, caps });
    for (let item = 0; item < itemCount; item++) lineup.offer(item);
    return lineup.items.length;
  };
  return min(admission.caps ?? [], (cap) => under([cap])) ?? under([]);
}
