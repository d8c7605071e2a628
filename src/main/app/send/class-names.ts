import type { LabelClass } from '../../domain/labels/record';
import { readClassList } from '../../formats/tables/lists';
import { locate } from '../../sources/locate';
import type { Database } from '../../store/database';
import { ClassBook } from '../labels/class-book';
import { loosely } from '../labels/spellings';
import type { ExportRequest } from './contract';

/** Gives the class that a name from elsewhere means, if any: by that very name, or else by a loose or a former one. */
export function classFinder(classes: LabelClass[]): (spelled: string) => string | undefined {
  const names = new Map([
    ...classes.flatMap(({ name, aliases }) => [...aliases, name].map((one) => [loosely(one), name] as const)),
    ...classes.map(({ name }) => [name, name] as const),
  ]);
  return (spelled) => names.get(spelled) ?? names.get(loosely(spelled));
}

/** With their descriptions: the project's own, and those named for this export that are more than another spelling. */
export async function classesToOffer(db: Database, { classes = [], classList }: ExportRequest) {
  const listed = classList ? await readClassList((await locate(classList, 'list of classes')).location) : [];
  const own = new ClassBook(db).list();
  const [offered, find] = [
    new Map(own.map(({ name, description }) => [name, description])),
    classFinder(own),
  ];
  for (const name of classes.concat(listed)) if (find(name) === undefined) offered.set(name, '');
  return offered;
}
