// It comes first, since it reads the project as format 2 has it.
import { hash } from 'node:crypto';
import type { Database } from '../../database';

const BALANCED = '{"kind":"dinov2","quality":"balanced","side":196,"mergesAt":[7,9],"middleLayers":true}';
const CROPPED = "extractor ->> 'kind' = 'dinov2' AND extractor ->> 'quality' IS NULL";
const AGAIN =
  'The next scan, selection or export reads its images again, once. Its labels and batches stay as they are.';

/** Release 1's DINOv2 saw the middle of an image. Its projects get today's, and a draft that was current stays so. */
export function moveFeatures(db: Database): void {
  // Format 1 had no fingerprint, so its draft was current for as long as the project's revision was.
  const isCurrent = db
    .prepare("SELECT inputs IN (?, 'revision ' || revision) FROM draft, project")
    .pluck()
    .get(inputsOfDraft(db));
  db.exec(`
    -- What the owner should know until the next scan
    ALTER TABLE project ADD COLUMN notice TEXT;
    UPDATE project SET notice = 'This project now has DINOv2 see the whole of each image, and not just its middle. ${AGAIN}'
      FROM embeddings WHERE ${CROPPED};
    UPDATE project SET notice = 'The features of this project came from a decoder that has been replaced. ${AGAIN}'
      FROM embeddings, pragma_user_version WHERE user_version = 1 AND extractor ->> 'kind' = 'onnx';
    UPDATE embeddings SET extractor = '${BALANCED}' WHERE ${CROPPED};
  `);
  if (isCurrent) db.prepare('UPDATE draft SET inputs = ?').run(inputsOfDraft(db));
}

/** The fingerprint of format 2. */
function inputsOfDraft(db: Database): string {
  const column = (sql: string, ...parameters: unknown[]): unknown[] =>
    db
      .prepare(sql)
      .pluck()
      .all(...parameters);
  const holding = db.prepare<[], { id: number }>('SELECT id, attribute FROM holding_batches ORDER BY id');
  const inputs = [
    column("SELECT concat_ws(':', id, in_pool, revision, nullif(is_away, 0)) FROM sources").join(' '),
    column("SELECT extractor FROM embeddings WHERE name = 'main'")[0],
    column("SELECT coalesce(group_concat(item_id || authority || value), '') FROM labels WHERE stands")[0],
    column('SELECT item_id FROM pending_items'),
    column('SELECT task FROM project')[0],
    column("SELECT prediction_source ->> 'content' FROM project")[0],
    column('SELECT content FROM metadata_tables ORDER BY id'),
    holding.all().map((batch) => ({
      ...batch,
      groups: column('SELECT DISTINCT group_name FROM held_out WHERE batch_id = ?', batch.id),
    })),
  ];
  return hash('sha256', JSON.stringify(inputs));
}
