// All that a package's page is told. It is made field by field, so that nothing else of an item can get in.
import { rank, sum } from 'd3-array';
import { keyOf } from '../../common/digest';
import type { PageOrder } from '../../domain/labeling/package-page';
import type { Allowance, Guess } from '../../domain/labeling/worklist';
import { classesOf } from '../../domain/labels/label';
import type { LabelClass } from '../../domain/labels/record';
import type { TaskName } from '../../domain/labels/task';
import { tableUnits } from '../../domain/prices/pricing';
import type { Package } from '../../formats/vendors/vendor';
import type { StoredBatch } from '../../store/batches';
import type { BatchItem } from '../draft/batch-items';
import type { Example } from './examples';

const DIGITS = [...'1234567890'];

interface Contents {
  title: string;
  task: TaskName;
  batch: StoredBatch;
  members: (BatchItem & { file: string })[];
  examples: (Example & { file: string })[];
  /** The project's, and by name, what the package says of each that it offers. */
  known: LabelClass[];
  descriptions: Map<string, string>;
  guesses?: Map<number, Guess>;
}

export function pageOrderOf({ task: setUps, classes }: Package, contents: Contents): PageOrder {
  const { title, task, batch, members, examples, known, descriptions, guesses } = contents;
  const free = DIGITS.filter((digit) => !known.some((one) => one.digit === digit));
  return {
    key: keyOf(members.map(({ file }) => file)),
    title,
    task,
    request: setUps.request,
    classes: classes.map((name, colour) => ({
      name,
      digit: known.find((one) => one.name === name)?.digit ?? free.shift() ?? null,
      description: descriptions.get(name) ?? '',
      colour,
      labels: 0,
      aliases: [],
    })),
    mayAddClasses: classes.length < setUps.fewestClasses,
    images: members.map(({ file, width, height }, id) => ({ id, source: file, width, height })),
    guesses: renumbered(
      members.flatMap(({ id }, place) => {
        const guess = guesses?.get(id);
        return guess ? { ...guess, id: place } : [];
      }),
    ),
    examples: examples.map(({ file, class: name, item: { width, height, label }, shapes }) => ({
      source: file,
      width,
      height,
      class: name,
      // One with its objects drawn on it would fool nobody.
      shows: shapes.length === 0 && classesOf(label).length === 1 ? [name] : undefined,
    })),
    allowance: allowanceFor(batch, members),
  };
}

/** A burst's number is an item's id, and a gap among the places would tell of another package. */
function renumbered(guesses: Guess[]): Guess[] {
  const places = rank(guesses.map(({ place }) => place));
  const firsts = new Map(guesses.toReversed().map(({ burst, id }) => [burst, id]));
  return guesses.map(({ id, label, sureness, others, burst }, turn) => ({
    id,
    label,
    sureness: Number(sureness.toFixed(3)),
    others,
    place: places[turn],
    burst: firsts.get(burst) ?? id,
  }));
}

/** A budget in images sets no limit on the money. */
function allowanceFor({ pricing, money }: StoredBatch, members: BatchItem[]): Allowance | undefined {
  if (pricing?.kind !== 'boxes' || (money === null && !pricing.untilSpent)) return undefined;
  return {
    total: sum(members, ({ ownUnits }) => ownUnits),
    perImage: tableUnits(pricing.price),
    perBox: tableUnits(pricing.perBox),
  };
}
