// A whole scan asks the cache about every file. Where nothing at all has changed, the files' times say so far sooner.
import { existsSync } from 'node:fs';
import { version } from '../../../../package.json';
import { taskOf } from '../../../tasks';
import type { Work } from '../../common/control/work';
import { keyOf } from '../../common/digest';
import { kindByName } from '../../common/files/file-names';
import { stampOfFolder } from '../../common/files/folder-stamp';
import { wholeFileOf } from '../../domain/items/frame';
import { extractorOf } from '../../sources/features/extractor-choice';
import { SCAN_STAMP } from '../../store/cache';
import { isDamage } from '../../store/database';
import type { Project } from '../../store/project';
import { countUnread, framesEvery } from '../../store/settings';
import { allSources, skippedFiles, stateOfSources } from '../../store/sources';

/** Take it before the scan. It is kept in the cache, so it holds only while that has what the scan made. */
export async function scanStampFor(
  project: Project,
  folders: string[],
  work: Work,
): Promise<{ holds(): boolean; save(): void }> {
  const { db } = project;
  const [files, advance] = [new Array<string>(), work.stage('Checking for changes')];
  for (const folder of folders) files.push(await stampOfFolder(folder, advance));
  function now(): string {
    const choice = extractorOf(db);
    return keyOf(
      [version, files, stateOfSources(db), allSources(db).map(({ folder }) => [folder, existsSync(folder)])],
      [
        choice,
        (choice && taskOf(db).features?.inPlaceOf(choice)) ?? choice,
        framesEvery(db),
        countUnread(db),
      ],
    );
  }
  return {
    holds() {
      try {
        return project.cache.latestKey(SCAN_STAMP) === now();
      } catch (error) {
        // The scan meets the damage too, and makes the cache again.
        if (isDamage(error)) return false;
        throw error;
      }
    },
    save() {
      // What kept an image or a clip from being read may pass.
      const kinds = new Set(skippedFiles(db).map(({ path }) => kindByName(wholeFileOf(path))));
      project.cache.saveLatest(SCAN_STAMP, kinds.has('image') || kinds.has('clip') ? '' : now(), null);
    },
  };
}
