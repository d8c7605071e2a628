import { posix } from 'node:path';
import { group } from 'd3-array';

type Spelling = (path: string) => string;

const ignoringCase: Spelling = (path) => path.normalize('NFC').toLowerCase();
const ignoringExtension: Spelling = (path) =>
  ignoringCase(path.slice(0, path.length - posix.extname(path).length));

/**
 * Finds the items that a table's name can mean: one, none, or several if it is ambiguous.
 * Names come with backslashes, another case, no extension, no folders, or the folders above the pool,
 * perhaps those of another machine. Each reading is tried only if no stricter one fits.
 */
export function nameMatcher<Named extends { path: string }>(
  items: Named[],
  poolFolder: string,
): (name: string) => Named[] {
  const indexBy = (spell: Spelling): ((key: string) => Named[] | undefined) => {
    let index: Map<string, Named[]> | undefined;
    return (key) => (index ??= group(items, ({ path }) => spell(path))).get(key);
  };
  const exact = indexBy((path) => path);
  const caseless = indexBy(ignoringCase);
  const stems = indexBy(ignoringExtension);
  const bareNames = indexBy((path) => ignoringCase(posix.basename(path)));
  const bareStems = indexBy((path) => ignoringExtension(posix.basename(path)));
  const poolName = ignoringCase(posix.basename(withSlashes(poolFolder)));

  const find = (path: string): Named[] | undefined => {
    const plain = ignoringCase(path);
    return exact(path) ?? caseless(plain) ?? stems(plain) ?? bareNames(plain) ?? bareStems(plain);
  };

  return (name) => {
    const path = withSlashes(name);
    const parts = path.split('/');
    // Only the pool's own name may be cut off: `test/1.jpg` is not the `1.jpg` of a pool named `train`.
    const belowPool = parts.flatMap((part, place) =>
      ignoringCase(part) === poolName ? parts.slice(place + 1).join('/') : [],
    );
    return exact(name) ?? [path, ...belowPool].map(find).find(Boolean) ?? [];
  };
}

function withSlashes(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}
