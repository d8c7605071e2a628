// All items as columns by id, so that a filter over a large pool never leaves the page.
import {
  FINDINGS,
  NOTHING_HERE,
  CLEARANCES,
  type Attribute,
  type FindingName,
  type Marks,
  type RankedImage,
  type SurveyColumns,
} from '../../main/api/contract';
import type { catalogueQuery, Decoded, predictionsQuery, surveyQuery } from './columns';

const STATES = ['open', 'kept', 'excluded', 'copy', 'modelLabeled', 'pending', 'labeled'] as const;
/** The states up to this one are the pool's. */
const KEPT = STATES.indexOf('kept');
export type State = (typeof STATES)[number];

/** Why an image is in no package, whatever its state. */
export type UnsendableReason = 'excluded' | 'forbidden' | 'unjudged';

export class Items {
  /** One more than the largest id. */
  readonly span: number;
  private readonly states: Uint8Array;
  private readonly ranks: Int32Array;
  private readonly labels: Map<number, string>;
  private readonly modelLabels: Map<number, string>;
  private readonly classes: Map<number, string[]>;
  private readonly excludedSettled: Set<number>;

  constructor(
    readonly catalogue: Decoded<typeof catalogueQuery>,
    marks: Marks,
    readonly picks: RankedImage[],
    readonly survey: Decoded<typeof surveyQuery>,
    readonly predictions: Decoded<typeof predictionsQuery> | null = null,
    readonly attributes: Attribute[] = [],
    private readonly clearances: Uint8Array = new Uint8Array(),
  ) {
    this.span = catalogue.ids.reduce((largest, id) => Math.max(largest, id), 0) + 1;
    this.labels = new Map(marks.labels);
    this.modelLabels = new Map(marks.modelLabels);
    this.classes = new Map(marks.classes);
    this.excludedSettled = new Set(marks.excludedSettled);
    this.states = new Uint8Array(this.span);
    const members = {
      ...marks,
      open: [],
      copy: marks.copies,
      labeled: this.labels.keys(),
      modelLabeled: this.modelLabels.keys(),
    };
    STATES.forEach((state, code) => {
      for (const id of members[state]) this.states[id] = code;
    });
    this.ranks = new Int32Array(this.span);
    // A draft that is out of date may still have images that no batch can now take.
    for (const { id, rank, role } of picks)
      if ((this.isInPool(id) || role === 'check') && !this.whyUnsendable(id)) this.ranks[id] = rank;
  }

  stateOf(id: number): State {
    return STATES[this.states[id]];
  }

  isInPool(id: number): boolean {
    return this.states[id] <= KEPT;
  }

  /** A labeled or pending image can be too. */
  isExcluded(id: number): boolean {
    return this.stateOf(id) === 'excluded' || this.excludedSettled.has(id);
  }

  /** By a rule. */
  isWithheld(id: number): boolean {
    return this.clearances[id] > CLEARANCES.cleared;
  }

  whyUnsendable(id: number): UnsendableReason | undefined {
    if (this.isExcluded(id)) return 'excluded';
    if (!this.isWithheld(id)) return undefined;
    return this.clearances[id] === CLEARANCES.forbidden ? 'forbidden' : 'unjudged';
  }

  /** Infinity if the ranking has not reached it. */
  rankOf(id: number): number {
    return this.ranks[id] || Infinity;
  }

  pickOf(id: number): RankedImage | undefined {
    return this.picks[this.rankOf(id) - 1];
  }

  /** People's. */
  labelOf(id: number): string | undefined {
    return this.stateOf(id) === 'labeled' ? this.labels.get(id) : undefined;
  }

  modelLabelOf(id: number): string | undefined {
    return this.modelLabels.get(id);
  }

  likelyClassOf(id: number): string | undefined {
    const place = this.survey?.likely[id] ?? -1;
    return place < 0 ? undefined : this.survey?.classes[place];
  }

  /** Those of people's label. */
  classesOf(id: number): string[] {
    return this.classes.get(id) ?? [this.labelOf(id) ?? []].flat();
  }

  hasEmptyLabel(): boolean {
    return [...this.classes.values()].some(({ length }) => length === 0);
  }

  /** The classes of its label, or else the guess. */
  namesFor(id: number): string[] {
    if (this.stateOf(id) !== 'labeled') return [this.modelLabelOf(id) ?? this.likelyClassOf(id) ?? []].flat();
    return this.classesOf(id).length > 0 ? this.classesOf(id) : [NOTHING_HERE];
  }

  /** The first of those. */
  classOf(id: number): string | undefined {
    if (this.classes.has(id)) return this.namesFor(id)[0];
    return this.labelOf(id) ?? this.modelLabelOf(id) ?? this.likelyClassOf(id);
  }

  hasClass(id: number, name: string): boolean {
    return this.classes.has(id) ? this.namesFor(id).includes(name) : this.classOf(id) === name;
  }

  has(id: number, findings: number): boolean {
    return ((this.survey?.flags[id] ?? 0) & findings) !== 0;
  }

  findingsOf(id: number): SurveyColumns['findings'] {
    return this.survey?.findings.filter(({ name }) => this.has(id, bitsOf(name))) ?? [];
  }
}

/** For `Items.has`. */
export function bitsOf(...names: FindingName[]): number {
  return names.reduce((bits, name) => bits | (1 << FINDINGS.indexOf(name)), 0);
}

/** The faults of an image itself, the one that says most first. */
export const FAULTS: FindingName[] = ['blank', 'noisy', 'dark', 'bright', 'blurry', 'oddSize'];
