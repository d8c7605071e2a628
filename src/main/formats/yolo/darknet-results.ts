// What `darknet detector test -out result.json` writes.
import { z } from 'zod';
import { IN_SHARES } from '../boxes/place';
import { faultyRecord, hasKeys, type Predicted, type RecordFormat } from '../predictions/predicted';
import { boxAbout } from './rows';

const Place = z.object({ center_x: z.number(), center_y: z.number(), width: z.number(), height: z.number() });
const Result = z.object({
  filename: z.string(),
  objects: z.array(z.object({ name: z.string(), relative_coordinates: Place, confidence: z.number() })),
});

export const darknetResults: RecordFormat = {
  title: 'Darknet JSON',
  nameKey: 'filename',
  owns: (record) => hasKeys(record, 'frame_id', 'filename', 'objects'),
  reader: () => ({ start: () => ({ entriesOf: (record) => [entryOf(record)] }) }),
};

function entryOf(record: unknown): Predicted {
  const { data, error } = Result.safeParse(record);
  if (!data) return faultyRecord(record, 'filename', error);
  const objects = data.objects.map(({ name, relative_coordinates: place, confidence: score }) => ({
    ...boxAbout(name, [place.center_x, place.center_y, place.width, place.height]),
    score,
  }));
  return { names: [data.filename], objects, canvas: IN_SHARES };
}
