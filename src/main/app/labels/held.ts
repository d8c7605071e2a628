// Spellings that a file brought and that may be no classes. Their answers are kept, and count once the owner has said what they mean.
import { groups, sort } from 'd3-array';
import { LIMITS } from '../../common/limits';
import { byName, count, someOf } from '../../common/messages/words';
import { classesOf, type Summary } from '../../domain/labels/label';
import type { HeldSpelling } from '../../domain/labels/reading';
import type { Message } from '../../domain/values/message';
import { hasDoubtfulClasses } from '../../store/classes';
import type { Database } from '../../store/database';
import { itemNamer, itemsWithIds } from '../../store/items';
import { itemsStating, statedValues } from '../../store/statements';
import { ClassBook } from './class-book';
import { countClasses } from './class-counts';
import { loosely, meansUnsure, NearNames } from './spellings';
import { current, latestOf, saidOn } from './standing';

/** Nobody makes the same slip this often, and so nearly as often as the right spelling. */
const DELIBERATE = { images: 10, share: 1 / 3 };
const PATHS_KEPT = 200;

/**
 * Judges the classes that a file's `labels` have just made. Of two new ones that look alike, the rarer is the slip,
 * unless they are folders side by side.
 */
export function holdDoubtful(book: ClassBook, labels: Summary[], { areFolders = false } = {}): void {
  if (book.adopted.size === 0) return;
  const uses = countClasses(labels);
  const fresh = sort(book.adopted, (name) => -(uses.get(name) ?? 0));
  const known = new NearNames(
    book.list().flatMap(({ name, aliases }) => (book.adopted.has(name) ? [] : [name, ...aliases])),
  );
  const taken = new NearNames();

  function isSlip(name: string): boolean {
    const [old, rival] = [known.like(name), taken.like(name)];
    if (old !== undefined) return !areFolders || loosely(old) !== loosely(name);
    if (rival === undefined || areFolders) return false;
    return (uses.get(name) ?? 0) < Math.max(DELIBERATE.images, DELIBERATE.share * (uses.get(rival) ?? 0));
  }
  // With more, the wrong column was read, and the file is refused.
  for (const name of fresh.length > LIMITS.classes ? [] : fresh)
    if (meansUnsure(name) || isSlip(name)) book.doubt(name);
    else taken.add(name);
}

/** Those among some answers, by name. */
export function heldAmong(book: ClassBook, answers: { itemId: number; label: Summary }[]): HeldSpelling[] {
  const held = answers.flatMap(({ itemId, label }) =>
    book.meaningOf(label) === 'held'
      ? classesOf(label).flatMap((name) => (book.meaningOfName(name) === 'held' ? { name, itemId } : []))
      : [],
  );
  if (held.length === 0) return [];
  const [classes, nameOf] = [new NearNames(book.classesInUse()), itemNamer(book.db)];
  return groups(held, ({ name }) => name)
    .sort(([one], [other]) => byName(one, other))
    .map(([spelling, own]) => {
      const ids = [...new Set(own.map(({ itemId }) => itemId))];
      return {
        spelling,
        like: classes.like(spelling.replace(/\s*\?+$/, '')) ?? null,
        images: ids.length,
        paths: itemsWithIds(book.db, ids.slice(0, PATHS_KEPT)).map(nameOf),
      };
    });
}

/** All that the project holds back. */
export function heldSpellings(db: Database): HeldSpelling[] {
  if (!hasDoubtfulClasses(db)) return [];
  const book = new ClassBook(db);
  const values = statedValues(db).filter((value) => book.meaningOf(book.named(value)) === 'held');
  const waiting = [...saidOn(book, itemsStating(db, values)).values()].flatMap((said) =>
    latestOf(current(said)),
  );
  const answers = waiting.flatMap(({ itemId, label }) => (label === null ? [] : { itemId, label }));
  return heldAmong(book, answers);
}

/** For the project's warnings. */
export function heldWarning(db: Database): Message | false {
  const held = heldSpellings(db).map(({ spelling, images }) => `"${spelling}" (${count(images, 'image')})`);
  return (
    held.length > 0 && {
      text: `Some answers are held back, since these may be no classes: ${someOf(held, 5)}. Say what they mean.`,
      remedy: 'mapSpellings',
    }
  );
}
