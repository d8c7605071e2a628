// In format 2 a label was text: a class, or JSON of tags or of boxes. Most columns held that text as JSON again.
import { ascending } from 'd3-array';
import type { Database } from '../../database';
import { packLabels } from './shapes';

type Name = string | number;
type OldBox = Record<'x' | 'y' | 'width' | 'height', number> & { class: string; polygons?: number[][] };

const STATE = "coalesce(group_concat(item_id || authority || value), '')";

/** The text was canonical already, but for the order of ids, which were text too. */
function typed(task: string, text: string, read: (name: string) => Name): string {
  if (task === 'classes') return JSON.stringify({ tags: [read(text)], objects: [] });
  if (task === 'tags')
    return JSON.stringify({ tags: (JSON.parse(text) as string[]).map(read).sort(ascending), objects: [] });
  const objects = (JSON.parse(text) as OldBox[]).map(({ class: name, x, y, width, height, polygons }) => ({
    class: read(name),
    box: { x, y, width, height },
    outline: polygons,
  }));
  return JSON.stringify({ tags: [], objects });
}

export function typeLabels(db: Database): void {
  const task = db.prepare<[], string>('SELECT task FROM project').pluck().all()[0];
  db.function('by_id', (text: string) => typed(task, text, Number));
  db.function('by_name', (text: string) => typed(task, text, String));
  db.exec(`
    -- A draft's fingerprint holds the state of the labels. One row if there was a draft: that state, now and then.
    CREATE TABLE carried_labels (state TEXT, in_format_2 TEXT NOT NULL) STRICT;
    INSERT INTO carried_labels SELECT NULL, (SELECT ${STATE} FROM labels WHERE stands) FROM draft;

    -- All become JSON of { tags, objects }. What was said and what is derived name their classes, and the rest has ids.
    UPDATE statements SET value = by_id(value ->> '$') WHERE value IS NOT NULL;
    UPDATE statements SET said = by_name(said) WHERE said IS NOT NULL;
    UPDATE labels SET value = by_name(value ->> '$');
    UPDATE picks SET truth = by_id(truth ->> '$') WHERE truth IS NOT NULL;
    UPDATE frozen_guesses SET value = by_id(value ->> '$');

  `);
  packLabels(db);
  db.exec(`UPDATE carried_labels SET state = (SELECT ${STATE} FROM labels WHERE stands)`);
}
