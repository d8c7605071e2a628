import type { Label } from '../domain/labels/label';
import type { Database } from './database';
import { packed, packedJson, type PackedLabel } from './label-values';

const ROWS_AT_ONCE = 500;

/** Packs the labels of a file. Their shapes wait in a temporary table, which takes no memory and no lock. */
export class ShapeStage {
  private readonly shared = new Map<string, PackedLabel>();
  private readonly waiting: PackedLabel[] = [];

  constructor(private readonly db: Database) {
    db.exec(
      'CREATE TEMP TABLE IF NOT EXISTS staged_shapes (hash TEXT, bytes BLOB); DELETE FROM staged_shapes',
    );
  }

  /** Equal labels with no objects share one value, so that what is worked out from it is worked out once. */
  pack(canonical: Label): PackedLabel {
    if (canonical.objects.length > 0) {
      const label = packed(canonical);
      if (this.waiting.push(label) === ROWS_AT_ONCE) this.flush();
      return { tags: label.tags, objects: label.objects, shapes: label.shapes };
    }
    const json = packedJson(canonical);
    if (!this.shared.has(json)) this.shared.set(json, canonical);
    return this.shared.get(json) as PackedLabel;
  }

  /** Call it in the transaction that saves the labels. */
  save(): void {
    this.flush();
    this.db.exec('INSERT OR IGNORE INTO shapes SELECT * FROM staged_shapes; DELETE FROM staged_shapes');
  }

  private flush(): void {
    const insert = this.db.prepare('INSERT INTO staged_shapes VALUES (?, ?)');
    this.db.transaction(() =>
      this.waiting.splice(0).forEach(({ shapes, bytes }) => insert.run(shapes, bytes)),
    )();
  }
}
