// Each person has one vote, so one person must not come to have two names.
import { byName } from '../../common/messages/words';
import type { Database } from '../../store/database';
import { vendorAuthors } from '../../store/statements';
import { loosely } from './spellings';

/** A tool's number for its user is no name, since everyone's own Label Studio calls them 1. */
export function isNameless(author: string): boolean {
  return /^\d*$/.test(author);
}

/** The names that answers have come under, as `--annotator` takes them. */
export function knownAnnotators(db: Database): string[] {
  const names = vendorAuthors(db).flatMap((author) =>
    isNameless(author) ? [] : author.replace(/\/\d+$/, ''),
  );
  return [...new Set(names)].sort(byName);
}

/** Gives a name the spelling that it first had. */
export function annotatorSpeller(db: Database): (name: string) => string {
  const known = [...vendorAuthors(db), ...knownAnnotators(db)];
  const keyOf = (name: string): string => loosely(name).replace(/\s+/g, ' ');
  const [exact, first] = [new Set(known), new Map(known.toReversed().map((name) => [keyOf(name), name]))];
  return (name) => {
    if (exact.has(name)) return name;
    if (!first.has(keyOf(name))) first.set(keyOf(name), name);
    return first.get(keyOf(name)) ?? name;
  };
}
