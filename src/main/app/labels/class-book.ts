import { group, rollup, sort, sum } from 'd3-array';
import { taskOf } from '../../../tasks';
import type { Task } from '../../../tasks/task';
import { once } from '../../common/control/once';
import { legible } from '../../common/messages/legible';
import { byName } from '../../common/messages/words';
import { tidyName } from '../../domain/labels/class-name';
import { classesOf, withClasses, type Label, type Summary } from '../../domain/labels/label';
import type { LabelClass } from '../../domain/labels/record';
import {
  addClassRow,
  allOffers,
  classEdits,
  classRows,
  setDigit,
  setDoubtful,
  type ClassRow,
  type Offer,
} from '../../store/classes';
import type { Database } from '../../store/database';
import { packedWithClasses, type PackedLabel, type StoredLabel } from '../../store/label-values';
import { labelCounts } from '../../store/labels';
import { statedValues } from '../../store/statements';
import { loosely } from './spellings';

const DIGITS = [...'1234567890'];

/** What a spelling stands for. One that is `held` waits for the owner to say. */
export type Meaning = 'class' | 'skip' | 'held';

interface Row extends ClassRow {
  formerNames: string[];
  /** Null unless the owner has added or described the class. */
  description: string | null;
  /** The act that gave it its name. */
  namedIn: number;
  /** What the last edit made of it. */
  edited?: Meaning;
  isDeleted?: boolean;
}

type Spelling = [name: string, id: number];

export interface SpellingRules {
  /** A former name means the class that had it. Not so when the owner types one, which is how it is used again. */
  isFromFile?: boolean;
  /** The name is meant letter for letter. */
  isExact?: boolean;
  /** The batch whose package offered it. */
  batch?: number | null;
}

/** A project's classes as they are now. The record names them by id, so that a rename rewrites nothing. */
export class ClassBook {
  readonly task: Task;
  /** The names that were not in use until this book met them. */
  readonly adopted = new Set<string>();
  private readonly rows: Map<number, Row>;
  /** By name. A merge makes one class of several rows, of which the first has had the name longest. */
  private readonly classes: Map<string, Row[]>;
  private readonly offers: Offer[];
  private readonly shownAs = new WeakMap<StoredLabel, Label>();
  private hasOtherMeanings: boolean;
  private readonly spellings = once(() => this.indexSpellings());

  constructor(readonly db: Database) {
    this.task = taskOf(db);
    this.rows = editedRows(db);
    const oldestFirst = sort(this.rows.values(), ({ namedIn }) => namedIn);
    this.classes = group(oldestFirst, ({ name }) => name);
    this.offers = allOffers(db);
    this.hasOtherMeanings = [...this.rows.values()].some((row) => row.isDoubtful || row.edited === 'skip');
  }

  /** A label of the record, with the names that its classes have now. It loses what is deleted, unless the task needs that. */
  shown(stored: StoredLabel): Label {
    const label = this.shownAs.get(stored) ?? this.withoutDeleted(stored);
    this.shownAs.set(stored, label);
    return label;
  }

  hasDeleted({ tags, objects }: Summary<number>): boolean {
    return (
      this.hasOtherMeanings &&
      (tags.some((id) => this.isDeleted(id)) || objects.some((object) => this.isDeleted(object.class)))
    );
  }

  /** Just the names, with its shapes left packed. */
  named(stored: PackedLabel<number>): PackedLabel {
    return packedWithClasses(stored, (id) => this.nameOf(id));
  }

  /** A label as someone spelled it, for the record. A class that is new is made. */
  stored(label: Label, rules?: SpellingRules): StoredLabel {
    return withClasses(label, (name) => this.idFor(name, rules));
  }

  meaningOfName(name: string): Meaning {
    const meanings = this.classes.get(name)?.map((row) => row.edited ?? (row.isDoubtful ? 'held' : 'class'));
    if (!meanings || meanings.includes('class')) return 'class';
    return meanings.includes('skip') ? 'skip' : 'held';
  }

  /** A label with one doubtful tag or box is doubtful as a whole, since it would be wrong without that part. */
  meaningOf(label: Summary): Meaning {
    if (!this.hasOtherMeanings) return 'class';
    const meanings = classesOf(label).map((name) => this.meaningOfName(name));
    if (meanings.includes('skip')) return 'skip';
    return meanings.includes('held') ? 'held' : 'class';
  }

  /** Holds back the answers that have this spelling. */
  doubt(name: string): void {
    this.hasOtherMeanings = true;
    this.setDoubt(name, 1);
  }

  /** With those that only a vote has. */
  classesInUse(): string[] {
    return [...this.spellings().exact.keys()].filter((name) => this.meaningOfName(name) === 'class');
  }

  nameOf(id: number): string {
    return this.rows.get(id)?.name ?? '';
  }

  /** Of a merged class it gives the row that had this name, so that to undo the merge parts later labels too. */
  idFor(spelled: string, { isFromFile, isExact, batch }: SpellingRules = {}): number {
    const { offered, exact, former, loose, looseFormer } = this.spellings();
    const name = isExact && !isFromFile ? spelled : tidyName(spelled) || spelled;
    const only = (ids: number[] = []): number | undefined =>
      new Set(ids.map((id) => this.nameOf(id))).size === 1 ? ids.at(-1) : undefined;
    return (
      offered.get(`${batch} ${spelled}`) ??
      exact.get(spelled) ??
      (isFromFile ? (former.get(spelled.trim()) ?? former.get(name)) : undefined) ??
      (isExact
        ? undefined
        : only(loose.get(loosely(name)) ?? (isFromFile ? looseFormer.get(loosely(name)) : []))) ??
      this.adopt(name)
    );
  }

  /** The rows of the class with just this name. */
  idsOf(name: string): number[] {
    return this.classes.get(name)?.map(({ id }) => id) ?? [];
  }

  /** By name, those that have labels, that a package has offered, or that the owner has added. */
  list(): LabelClass[] {
    const labels = rollup(
      labelCounts(this.db).flatMap(({ label, items }) => classesOf(label).map((name) => ({ name, items }))),
      (own) => sum(own, ({ items }) => items),
      ({ name }) => name,
    );
    const offered = new Set(this.offers.map(({ classId }) => this.nameOf(classId)));
    return [...this.classes]
      .filter(([name, rows]) => labels.has(name) || offered.has(name) || isDeclared(rows))
      .filter(([name]) => this.meaningOfName(name) === 'class')
      .map(([name, rows]) => ({
        name,
        labels: labels.get(name) ?? 0,
        digit: rows.find(({ digit }) => digit)?.digit ?? null,
        colour: rows[0].id - 1,
        description: rows.find(({ description }) => description)?.description ?? '',
        aliases: [...new Set(rows.flatMap(({ formerNames }) => formerNames))].filter(
          (alias) => alias !== name,
        ),
      }))
      .sort((a, b) => byName(a.name, b.name));
  }

  /** Gives free digits to the classes that have none. One keeps its digit while it is listed, since hands learn them. */
  handOutDigits(listed = this.list()): void {
    const free = new Set(DIGITS.filter((digit) => !listed.some((holder) => holder.digit === digit)));
    const lacking = listed.filter(({ digit }) => digit === null).map(({ name }) => name);
    // A class that is named by a digit has the first claim to that one.
    for (const name of sort(lacking, (each) => !free.has(each))) {
      const [digit] = free.has(name) ? [name] : free;
      if (!free.delete(digit)) return;
      setDigit(this.db, this.idsOf(name)[0], digit);
    }
  }

  private isDeleted(id: number): boolean {
    return this.rows.get(id)?.isDeleted ?? false;
  }

  private withoutDeleted(stored: StoredLabel): Label {
    const whole = withClasses(stored, (id) => this.nameOf(id));
    if (!this.hasDeleted(stored)) return whole;
    const rest = withClasses(
      {
        tags: stored.tags.filter((id) => !this.isDeleted(id)),
        objects: stored.objects.filter((object) => !this.isDeleted(object.class)),
      },
      (id) => this.nameOf(id),
    );
    return this.task.lossOf(rest) ? whole : rest;
  }

  /** Only classes that are in use are indexed, or a typo that was undone would capture later spellings. */
  private indexSpellings() {
    const used = new Set([
      ...statedValues(this.db).flatMap((value) => classesOf(this.named(value))),
      ...this.offers.map(({ classId }) => this.nameOf(classId)),
    ]);
    const inUse = [...this.classes].filter(
      ([name, rows]) => used.has(name) || rows.some(({ edited }) => edited),
    );
    const now = inUse.map(([name, rows]): Spelling => [name, rows[0].id]);
    // The row whose first name it was comes last, and so prevails.
    const formerly = sort(
      inUse.flatMap(([, rows]) =>
        rows.flatMap(({ id, formerNames }) => formerNames.map((name, turn) => ({ name, id, turn }))),
      ),
      ({ turn }) => -turn,
    ).map(({ name, id }): Spelling => [name, id]);
    const byLooseName = (spellings: Spelling[]): Map<string, number[]> =>
      rollup(
        spellings,
        (alike) => alike.map(([, id]) => id),
        ([name]) => loosely(name),
      );
    return {
      offered: new Map(
        this.offers.flatMap(({ batch, name, classId }) =>
          batch === null ? [] : [[`${batch} ${name}`, classId]],
        ),
      ),
      exact: new Map(now),
      former: new Map(formerly),
      loose: byLooseName(now),
      looseFormer: byLooseName(formerly),
    };
  }

  private adopt(name: string): number {
    if (!this.classes.has(name)) {
      const row = unedited({ id: addClassRow(this.db, legible(name)), name, digit: null, isDoubtful: 0 });
      this.rows.set(row.id, row);
      this.classes.set(name, [row]);
    }
    this.adopted.add(name);
    this.setDoubt(name, 0);
    const { exact, loose } = this.spellings();
    const [id] = this.idsOf(name);
    exact.set(name, id);
    loose.set(loosely(name), [...(loose.get(loosely(name)) ?? []), id]);
    return id;
  }

  private setDoubt(name: string, isDoubtful: 0 | 1): void {
    for (const row of this.classes.get(name) ?? [])
      if (row.isDoubtful !== isDoubtful) setDoubtful(this.db, row.id, (row.isDoubtful = isDoubtful));
  }
}

function isDeclared(rows: Row[]): boolean {
  return rows.some(({ description }) => description !== null);
}

function unedited(row: ClassRow): Row {
  return { ...row, formerNames: [], description: null, namedIn: 0 };
}

function editedRows(db: Database): Map<number, Row> {
  const rows = new Map(classRows(db).map((row) => [row.id, unedited(row)]));
  for (const { act, classId, name, description, isSkip } of classEdits(db)) {
    const row = rows.get(classId);
    if (!row) continue;
    row.edited = isSkip ? 'skip' : 'class';
    row.isDeleted = isSkip === 1 && name !== null;
    row.description = description ?? row.description;
    if (name !== null)
      Object.assign(row, { name, formerNames: [...row.formerNames, row.name], namedIn: act });
  }
  return rows;
}
