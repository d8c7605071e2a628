import { isDeepStrictEqual } from 'node:util';
import type { ExtractorChoice } from '../../features/choice';
import type { Database } from '../../store/database';
import { recordedExtractor, recordExtractor } from '../../store/settings';

export function extractorOf(db: Database): ExtractorChoice | undefined {
  const recorded = recordedExtractor(db);
  return recorded === null ? undefined : (JSON.parse(recorded) as ExtractorChoice);
}

export function switchExtractor(db: Database, extractor: ExtractorChoice): void {
  if (!isDeepStrictEqual(extractorOf(db), extractor)) recordExtractor(db, JSON.stringify(extractor));
}
