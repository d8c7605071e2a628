import { z } from 'zod';
import { InProject, path, wholeNumber } from '../../domain/fields';
import { Added, AddRequest } from '../../domain/ingest';
import { Skipped } from '../../domain/item';
import { ReadingChoices, TablePreview } from '../../domain/reading';
import { Status } from '../../domain/status';
import { job } from './jobs';

export const ingest = {
  openSample: job(Status),
  /** Fills in a sheet for the sample's pending images, as a vendor would. */
  answerSample: job(z.object({ file: z.string() })).input(InProject),
  /** Creates the project if need be. With no inputs, it scans the project's own again. */
  add: job(Added).input(AddRequest),
  /** Null if the file is no table, or cannot be read. */
  previewTable: job(TablePreview.nullable()).input(
    InProject.extend({ file: path('file'), ...ReadingChoices.shape }),
  ),
  /** A page of the entries of a source that give no label. It reads the source again. */
  unusedEntries: job(z.object({ total: z.int(), entries: z.array(Skipped) })).input(
    InProject.extend({
      source: z.int(),
      offset: wholeNumber('offset', 0).optional(),
      limit: wholeNumber('limit', 1).optional(),
    }),
  ),
};
