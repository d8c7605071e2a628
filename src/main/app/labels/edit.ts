// What the owner does to labels by hand. Each is one edit, which `undo` takes back.
import { basename } from 'node:path';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { classesOf, describeLabel, type Label } from '../../domain/labels/label';
import type { Authority } from '../../domain/labels/record';
import { IN_SHARES, placeDrawing } from '../../formats/boxes/place';
import { addAct } from '../../store/acts';
import { itemsWithIds } from '../../store/items';
import { builtInLabelSource, removeLabelFile, requireLabelFile } from '../../store/label-sources';
import type { StoredLabel } from '../../store/label-values';
import { labelsOf } from '../../store/labels';
import { addStatements, type NewStatement } from '../../store/statements';
import { annotatorSpeller } from './annotator-names';
import type { ClassBook } from './class-book';
import { inForce, saidOn, unwithdrawn, type Said } from './standing';

type OnImages = { ids: number[] };

/** Gives each of them just this label, or the one that a table's cell with the text `class` would give. */
export function labelImages(book: ClassBook, edit: OnImages & { label?: Label; class?: string }): void {
  const ids = requireItems(book, edit);
  const { said, value } = ownLabel(book, edit.label ?? labelTyped(book, edit.class ?? ''));
  const statements = ids.map((itemId): NewStatement => ({ itemId, kind: 'label', value, said }));
  stateByHand(book, `Label ${count(ids.length, 'image')} as ${describeLabel(book.shown(value))}`, statements);
}

/** As the owner has spelled it, and as it is stored. */
export function ownLabel(book: ClassBook, label: Label): { said: Label; value: StoredLabel } {
  const said = narrowed(book, withinImage(label));
  const value = book.stored(said);
  requireClasses(book, classesOf(book.shown(value)));
  return { said, value };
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
  book: ClassBook,
  { ids, class: name, isOn }: OnImages & { class: string; isOn: boolean },
): void {
  const [tag, labels] = [book.nameOf(book.idFor(name)), labelsOf(book.db, ids)];
  requireClasses(book, [tag]);
  const statements = requireItems(book, { ids }).flatMap((itemId): NewStatement[] => {
    const label = labels.get(itemId);
    if (label === undefined && !isOn) return [];
    const others = label?.tags.filter((other) => other !== tag) ?? [];
    const said = narrowed(book, { tags: isOn ? [...others, tag] : others, objects: label?.objects ?? [] });
    return [{ itemId, kind: 'label', value: book.stored(said, { isExact: true }), said }];
  });
  const images = count(statements.length, 'image');
  if (statements.length > 0)
    stateByHand(book, isOn ? `Tag ${images} as ${tag}` : `Take the tag ${tag} off ${images}`, statements);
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
export function clearLabels(book: ClassBook, edit: OnImages): void {
  const ids = idsWhere(book, edit, (said) => inForce(said).length > 0);
  if (ids.length === 0) throw new UserError('There is no label to take off.');
  const statements = ids.map((itemId): NewStatement => ({ itemId, kind: 'clear' }));
  stateByHand(book, `Take the label off ${count(ids.length, 'image')}`, statements);
}

export function withdrawVotes(book: ClassBook, edit: OnImages & { author: string }): void {
  const author = annotatorSpeller(book.db)(edit.author);
  const whose = author === '' ? 'the unnamed annotator' : `annotator ${author}`;
  const isTheirs = (said: Said): boolean =>
    said.authority === 'vendor' && said.kind === 'label' && said.author === author;
  const ids = idsWhere(book, edit, (said) => unwithdrawn(said).some(isTheirs));
  if (ids.length === 0)
    throw new UserError(`There is no vote of ${whose} to withdraw. An image's history lists its votes.`);
  const statements = ids.map((itemId): NewStatement => ({ itemId, kind: 'withdraw', author }));
  stateByHand(book, `Withdraw the vote of ${whose} on ${count(ids.length, 'image')}`, statements, 'vendor');
}

export function removeLabelSource({ db }: ClassBook, { source }: { source: number }): void {
  const file = requireLabelFile(db, source);
  removeLabelFile(db, source, addAct(db, 'edit', `Remove the labels of ${basename(file.location)}`));
}

function requireItems({ db }: ClassBook, { ids }: OnImages): number[] {
  const items = itemsWithIds(db, [...new Set(ids)]);
  if (items.length === 0) throw new UserError('There is no such image to label.');
  return items.map(({ id }) => id);
}

function idsWhere(book: ClassBook, edit: OnImages, holds: (said: Said[]) => boolean): number[] {
  return [...saidOn(book, requireItems(book, edit))].flatMap(([id, said]) => (holds(said) ? id : []));
}

/** Returns the act. */
export function stateByHand(
  { db }: ClassBook,
  summary: string,
  statements: NewStatement[],
  authority: Authority = 'owner',
): number {
  const labelSource = builtInLabelSource(db, authority === 'owner' ? 'window' : 'received');
  const act = addAct(db, 'edit', summary);
  addStatements(db, { act, labelSource, authority }, statements);
  return act;
}
