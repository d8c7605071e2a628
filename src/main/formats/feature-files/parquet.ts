import {
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type SchemaTree,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { chunksOf } from '../../common/collections/chunks';
import { firstLine, messageOf, UserError } from '../../common/messages/errors';
import { findColumn, PATH_HEADINGS } from '../tables/headings';
import { mayBeFeature, pieceOf, ROWS_PER_PIECE, type FeaturePiece } from './piece';

const VECTOR_HEADINGS = ['features', 'embedding', 'embeddings', 'vector', 'feature', 'emb'];
const NUMBER_TYPES = ['FLOAT', 'DOUBLE', 'INT32', 'INT64'];

/** How Spark ML stores a vector. A sparse one has a size and indices. */
interface SparkVector {
  size?: number | null;
  indices?: number[] | null;
  values: number[];
}

/** A column of names, and one of vectors or many of numbers. One row group is in memory at a time. */
export async function* readParquet(path: string): AsyncGenerator<FeaturePiece> {
  const unreadable = (error: unknown): never => {
    throw new UserError(
      `${path} cannot be read as Parquet (${firstLine(messageOf(error))}). Copy or save it again.`,
      { cause: error },
    );
  };
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file).catch(unreadable);
  const { name, vector, numbers } = columnsOf(parquetSchema(metadata).children, path);

  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    const columns = [name, ...(vector ? [vector] : numbers)];
    const rows: Record<string, unknown>[] = await parquetReadObjects({
      file,
      metadata,
      compressors,
      columns,
      rowStart,
      rowEnd,
    }).catch(unreadable);
    for (const chunk of chunksOf(rows, ROWS_PER_PIECE)) {
      const named = chunk.map((row) => ({
        name: String((row[name] as string | bigint | null) ?? ''),
        values: (vector ? valuesOf(row[vector]) : numbers.map((column) => row[column])).map((value) =>
          Number(value ?? NaN),
        ),
      }));
      yield { ...pieceOf(named, path), total: Number(metadata.num_rows) };
    }
    rowStart = rowEnd;
  }
}

function columnsOf(fields: SchemaTree[], path: string): { name: string; vector?: string; numbers: string[] } {
  const namesOf = (test: (field: SchemaTree) => boolean): string[] =>
    fields.filter(test).map(({ element }) => element.name);
  const choose = (names: string[], usual: string[], sole = names): string | undefined =>
    names.at(findColumn(names, usual) ?? names.length) ?? (sole.length === 1 ? sole[0] : undefined);

  const name = choose(
    namesOf(({ children }) => children.length === 0),
    PATH_HEADINGS,
    namesOf(({ element }) => element.type === 'BYTE_ARRAY'),
  );
  if (!name) throw new UserError(`${path} has no "path" column to name its rows. Add one, or rename it.`);
  const nested = namesOf(({ children }) => children.length > 0);
  const vector = choose(nested, VECTOR_HEADINGS);
  const numbers = namesOf(
    ({ element }) => NUMBER_TYPES.includes(element.type ?? '') && mayBeFeature(element.name),
  );
  if (!vector && (nested.length > 0 || numbers.length === 0)) {
    throw new UserError(
      `${path} has no "features" column with a list of numbers in each row. Add one, or rename it.`,
    );
  }
  return { name, vector, numbers };
}

function valuesOf(cell: unknown): unknown[] {
  if (Array.isArray(cell)) return cell.flat(Infinity);
  const { size, indices, values = [] } = (cell ?? {}) as Partial<SparkVector>;
  if (!size || !indices) return values;
  const dense = Array<number>(size).fill(0);
  indices.forEach((index, place) => (dense[index] = values[place]));
  return dense;
}
