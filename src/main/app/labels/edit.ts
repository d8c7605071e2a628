// What the owner does to labels by hand. Each is one edit, which `undo` takes back.
import { basename } from 'node:path';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { classesOf, describeLabel, type Label } from '../../domain/labels/label';
import type { Approval, LabelOutcome } from '../../domain/labels/record';
import { IN_SHARES, placeDrawing } from '../../formats/boxes/place';
import { addAct } from '../../store/acts';
import type { Database } from '../../store/database';
import { itemsWithIds } from '../../store/items';
import { builtInLabelSource, removeLabelFile, requireLabelFile } from '../../store/label-sources';
import { labelsOf } from '../../store/labels';
import type { Project } from '../../store/project';
import { addStatements, type NewStatement } from '../../store/statements';
import { amend } from './amend';
import { annotatorSpeller } from './annotator-names';
import { ClassBook } from './class-book';
import { inForce, saidOn, unwithdrawn, type Said } from './standing';

type OnImages = Approval & { ids: number[] };

/** Gives each of them just this label, or the one that a table's cell with the text `class` would give. */
export function labelImages(
  { db }: Project,
  { ids: given, label: drawn, class: typed = '', ...approval }: OnImages & { label?: Label; class?: string },
): LabelOutcome {
  return amend(db, approval, () => {
    const [book, ids] = [new ClassBook(db), requireItems(db, given)];
    const said = narrowed(book, drawn ? withinImage(drawn) : labelTyped(book, typed));
    const value = book.stored(said);
    const label = book.shown(value);
    requireClasses(book, classesOf(label));
    stateByHand(
      db,
      `Label ${count(ids.length, 'image')} as ${describeLabel(label)}`,
      ids.map((itemId) => ({ itemId, kind: 'label', value, said })),
    );
  }).outcome;
}

function withinImage({ tags, objects }: Label): Label {
  const placed = placeDrawing({ objects, canvas: IN_SHARES }, { width: 0, height: 0 });
  if ('reason' in placed) throw new UserError(placed.reason);
  return { tags, objects: placed.objects };
}

function labelTyped(book: ClassBook, text: string): Label {
  const [{ formats }, classes] = [book.task, book.list().map(({ name }) => name)];
  const label = { tags: formats.cellParser([text], classes).tagsIn(text), objects: [] };
  return formats.labelIn({ names: [], label }, { classes }) ?? label;
}

/** Puts one tag on them or takes it off, and leaves their others. An image with no label cannot lose one. */
export function tagImages(
  { db }: Project,
  { ids, class: name, isOn, ...approval }: OnImages & { class: string; isOn: boolean },
): LabelOutcome {
  return amend(db, approval, () => {
    const book = new ClassBook(db);
    const [tag, labels] = [book.nameOf(book.idFor(name)), labelsOf(db, ids)];
    requireClasses(book, [tag]);
    const statements = requireItems(db, ids).flatMap((itemId): NewStatement[] => {
      const label = labels.get(itemId);
      if (label === undefined && !isOn) return [];
      const others = label?.tags.filter((other) => other !== tag) ?? [];
      const said = narrowed(book, { tags: isOn ? [...others, tag] : others, objects: label?.objects ?? [] });
      return [{ itemId, kind: 'label', value: book.stored(said, { isExact: true }), said }];
    });
    const images = count(statements.length, 'image');
    if (statements.length > 0)
      stateByHand(db, isOn ? `Tag ${images} as ${tag}` : `Take the tag ${tag} off ${images}`, statements);
  }).outcome;
}

/** The owner's label is taken whole, or not at all. */
function narrowed({ task }: ClassBook, label: Label): Label {
  const loss = task.lossOf(label);
  if (loss) throw new UserError(loss);
  return task.narrow(label)[0];
}

/** To take such a spelling for a class would also let in the answers that have it, unseen. */
function requireClasses(book: ClassBook, names: string[]): void {
  const other = names.find((name) => book.meaningOfName(name) !== 'class');
  if (other !== undefined)
    throw new UserError({
      text: `"${other}" came in a file, and was not taken for a class. Choose another, or add it first.`,
      remedy: 'mapSpellings',
    });
}

/** All that was said of them so far no longer counts. */
export function clearLabels({ db }: Project, { ids, ...approval }: OnImages): LabelOutcome {
  return amend(db, approval, () => {
    const said = saidOn(db, requireItems(db, ids), new ClassBook(db));
    const items = [...said].flatMap(([id, statements]) => (inForce(statements).length > 0 ? id : []));
    if (items.length === 0) throw new UserError('There is no label to take off.');
    stateByHand(
      db,
      `Take the label off ${count(items.length, 'image')}`,
      items.map((itemId) => ({ itemId, kind: 'clear' })),
    );
  }).outcome;
}

export function withdrawVotes(
  { db }: Project,
  { ids, author: typed, ...approval }: OnImages & { author: string },
): LabelOutcome {
  const author = annotatorSpeller(db)(typed);
  const whose = author === '' ? 'the unnamed annotator' : `annotator ${author}`;
  const isTheirs = (said: Said): boolean =>
    said.authority === 'vendor' && said.kind === 'label' && said.author === author;
  return amend(db, approval, () => {
    const said = saidOn(db, requireItems(db, ids), new ClassBook(db));
    const items = [...said].flatMap(([id, statements]) => (unwithdrawn(statements).some(isTheirs) ? id : []));
    if (items.length === 0)
      throw new UserError(`There is no vote of ${whose} to withdraw. An image's history lists its votes.`);
    const act = addAct(db, 'edit', `Withdraw the vote of ${whose} on ${count(items.length, 'image')}`);
    addStatements(
      db,
      { act, labelSource: builtInLabelSource(db, 'received'), authority: 'vendor' },
      items.map((itemId) => ({ itemId, kind: 'withdraw', author })),
    );
  }).outcome;
}

export function removeLabelSource(
  { db }: Project,
  { source, ...approval }: Approval & { source: number },
): LabelOutcome {
  return amend(db, approval, () => {
    const file = requireLabelFile(db, source);
    removeLabelFile(db, source, addAct(db, 'edit', `Remove the labels of ${basename(file.location)}`));
  }).outcome;
}

function requireItems(db: Database, ids: number[]): number[] {
  const items = itemsWithIds(db, [...new Set(ids)]);
  if (items.length === 0) throw new UserError('There is no such image to label.');
  return items.map(({ id }) => id);
}

function stateByHand(db: Database, summary: string, statements: NewStatement[]): void {
  addStatements(
    db,
    { act: addAct(db, 'edit', summary), labelSource: builtInLabelSource(db, 'window'), authority: 'owner' },
    statements,
  );
}
