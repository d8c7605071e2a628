// Queries as tagged templates. Whatever is put into one is a bound parameter, unless it is itself SQL.
import type Sqlite from 'better-sqlite3';

/** A list stands for the set of its values, as in `id IN ${ids}`. */
type Part =
  | Sql
  | string
  | number
  | boolean
  | Uint8Array
  | Float32Array
  | null
  | undefined
  | (string | number)[];
type Template = [texts: TemplateStringsArray, ...parts: Part[]];

export class Sql {
  constructor(
    readonly text: string,
    readonly parameters: unknown[] = [],
  ) {}
}

/** A piece of a query. */
export function sql(...[texts, ...parts]: Template): Sql {
  const pieces = parts.map((part): Sql => {
    if (part instanceof Sql) return part;
    if (Array.isArray(part)) return new Sql('(SELECT value FROM json_each(?))', [JSON.stringify(part)]);
    return new Sql('?', [typeof part === 'boolean' ? Number(part) : (part ?? null)]);
  });
  return new Sql(
    String.raw({ raw: texts }, ...pieces.map(({ text }) => text)),
    pieces.flatMap(({ parameters }) => parameters),
  );
}

const JSON_ENDING = /:json$/;

/** A column that is named as in `value AS "label:json"` is parsed, and loses that ending. */
export function queriesOn(db: Sqlite.Database) {
  function prepare(template: Template) {
    const { text, parameters } = sql(...template);
    return db.prepare(text).bind(parameters);
  }

  function select(template: Template) {
    const statement = prepare(template);
    const columns = statement.columns().map(({ name }) => ({
      name: name.replace(JSON_ENDING, ''),
      read: JSON_ENDING.test(name) ? jsonParser() : (cell: unknown) => cell,
    }));
    return { statement, columns };
  }

  function rows<Row>(...template: Template): Row[] {
    const { statement, columns } = select(template);
    return (statement.raw().all() as unknown[][]).map((cells) => {
      const row: Record<string, unknown> = {};
      columns.forEach(({ name, read }, place) => (row[name] = read(cells[place])));
      return row as Row;
    });
  }

  function values<Value>(...template: Template): Value[] {
    const { statement, columns } = select(template);
    return statement.pluck().all().map(columns[0].read) as Value[];
  }

  function pairs<First, Second>(...template: Template): [First, Second][] {
    const { statement, columns } = select(template);
    const found = statement.raw().all() as [First, unknown][];
    return found.map(([first, second]) => [first, columns[1].read(second) as Second]);
  }

  return {
    rows,
    values,
    pairs,
    /** `Value` says whether there may be none. */
    value: <Value>(...template: Template): Value => values<Value>(...template)[0],
    run: (...template: Template): Sqlite.RunResult => prepare(template).run(),
  };
}

/** Equal texts share one value, so that many images with one label cost little. */
function jsonParser(): (json: unknown) => unknown {
  const parsed = new Map<unknown, unknown>();
  return (json) => {
    if (!parsed.has(json)) parsed.set(json, JSON.parse(json as string));
    return parsed.get(json);
  };
}
