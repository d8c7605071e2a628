import { keyOf } from '../../../common/digest';
import { stampIfLarge } from '../../../common/files/large-files';
import { choicesAmong, type ReadingChoices } from '../../../domain/labels/reading';
import type { Database } from '../../../store/database';
import { labelFiles } from '../../../store/label-sources';
import { saveStamp, stampOfSource } from '../../../store/label-stamps';
import { stateOfSources } from '../../../store/sources';
import type { LabelInput } from '../locate-inputs';

/** What spares a large source of labels another reading. Take it before the source is read. */
export async function stampFor(
  db: Database,
  { kind, location, readFrom }: LabelInput,
  choices: ReadingChoices,
): Promise<{ holds(): boolean; save(): void }> {
  const files = await stampIfLarge(readFrom);
  function now() {
    const known = files ? labelFiles(db).find((file) => file.location === location) : undefined;
    const images = stateOfSources(db, { poolOnly: kind === 'table' });
    return known && { id: known.id, stamp: keyOf(files, kind, known.content, images, choicesAmong(choices)) };
  }
  return {
    holds() {
      const source = now();
      return source !== undefined && source.stamp === stampOfSource(db, source.id);
    },
    save() {
      const source = now();
      if (source) saveStamp(db, source.id, source.stamp);
    },
  };
}
