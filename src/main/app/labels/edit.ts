// What the owner does to labels by hand. Each is one edit, which `undo` takes back.
import { basename } from 'node:path';
import { UserError } from '../../common/errors';
import { count } from '../../common/words';
import type { Approval, Outcome } from '../../domain/label';
import { addAct } from '../../store/acts';
import type { Database } from '../../store/database';
import { itemsWithIds } from '../../store/items';
import { builtInLabelSource, removeLabelFile, requireLabelFile } from '../../store/label-sources';
import type { Project } from '../../store/project';
import { addStatements, type NewStatement } from '../../store/statements';
import { amend } from './amend';
import { ClassBook } from './class-book';
import { inForce, saidOn, unwithdrawn, type Said } from './standing';

type OnImages = Approval & { ids: number[] };

/** Null takes back a label that was made this way. */
export function labelImages(
  { db }: Project,
  { ids, class: name, ...approval }: OnImages & { class: string | null },
): Outcome {
  const items = requireItems(db, ids);
  const images = count(items.length, 'image');
  return amend(db, approval, () => {
    if (name === null) return stateByHand(db, `Take the label off ${images}`, items, { kind: 'withdraw' });
    const book = new ClassBook(db);
    const value = book.stored(name);
    stateByHand(db, `Label ${images} as ${book.shown(value)}`, items, { kind: 'label', value, said: name });
  }).outcome;
}

/** All that was said of them so far no longer counts. */
export function clearLabels({ db }: Project, { ids, ...approval }: OnImages): Outcome {
  return amend(db, approval, () => {
    const said = saidOn(db, requireItems(db, ids), new ClassBook(db));
    const items = [...said].flatMap(([id, statements]) => (inForce(statements).length > 0 ? id : []));
    if (items.length === 0) throw new UserError('There is no label to take off.');
    stateByHand(db, `Take the label off ${count(items.length, 'image')}`, items, { kind: 'clear' });
  }).outcome;
}

export function withdrawVotes(
  { db }: Project,
  { ids, author, ...approval }: OnImages & { author: string },
): Outcome {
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
): Outcome {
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

function stateByHand(
  db: Database,
  summary: string,
  ids: number[],
  statement: Omit<NewStatement, 'itemId'>,
): void {
  addStatements(
    db,
    { act: addAct(db, 'edit', summary), labelSource: builtInLabelSource(db, 'window'), authority: 'owner' },
    ids.map((itemId) => ({ ...statement, itemId })),
  );
}
