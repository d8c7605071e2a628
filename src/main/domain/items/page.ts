/* A TIFF's first page has the file's own path. A later one's is that and its number: `scans/a.tif#page=2`. */

export interface PagePlace {
  file: string;
  /** From 1. */
  page: number;
}

export function pagePath({ file, page }: PagePlace): string {
  return `${file}#page=${page}`;
}

/** Undefined for a whole file. */
export function pageAt(path: string): PagePlace | undefined {
  const match = /#page=(\d+)$/.exec(path);
  return match ? { file: path.slice(0, match.index), page: Number(match[1]) } : undefined;
}

/** Each file of several pages, as those of these items that are its pages, the first one too. */
export function pagesByFile<Item extends { folder: string; path: string }>(items: Item[]): Item[][] {
  const keyOf = ({ folder, path }: Item): string => `${folder}/${pageAt(path)?.file ?? path}`;
  const files = new Map(items.filter(({ path }) => pageAt(path)).map((item) => [keyOf(item), [] as Item[]]));
  if (files.size > 0) for (const item of items) files.get(keyOf(item))?.push(item);
  return [...files.values()];
}
