import type { Work } from '../../common/control/work';
import { keyOf } from '../../common/digest';
import { stampIfLarge } from '../../common/files/large-files';
import { choicesAmong, hasChoices, type ReadingChoices } from '../../domain/labels/reading';
import type { Database } from '../../store/database';
import { labelFiles } from '../../store/label-sources';
import { saveStamp, stampOfSource } from '../../store/label-stamps';
import { stateOfSources } from '../../store/sources';
import type { LabelTerms } from './label-terms';
import type { LabelInput } from './locate-inputs';

/** A file that was read before keeps its columns and its encoding, unless others are chosen. */
export function choicesFor(db: Database, { location, choices }: LabelInput): ReadingChoices {
  if (hasChoices(choices)) return choices;
  return labelFiles(db).find((file) => file.location === location)?.choices ?? {};
}

/** What spares a large source of labels another reading. Take it before the source is read. */
export async function stampFor(db: Database, input: LabelInput): Promise<{ holds(): boolean; save(): void }> {
  const [{ kind, location, readFrom }, choices] = [input, choicesFor(db, input)];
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

/** Whoever asks to see a file's review gets it. */
export function maySkip({ isRescan, dryRun, accepted, map }: LabelTerms): boolean {
  return Boolean(isRescan) || (!dryRun && !accepted && !map);
}

export function skipped({ location }: LabelInput, { isRescan }: LabelTerms, work: Work): [] {
  if (!isRescan) work.notify(`${location} has not changed since its labels were read.`);
  return [];
}
