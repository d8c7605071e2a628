import { appendFileSync } from 'node:fs';
import { write } from './files';

/** As numpy.save writes a matrix of float32, with the names in a text file beside it. */
export function writeNpy(file, names, { rows, columns, data }, { byColumn = false } = {}) {
  const header = `{'descr': '<f4', 'fortran_order': ${byColumn ? 'True' : 'False'}, 'shape': (${rows}, ${columns}), }`;
  write(file.replace(/npy$/, 'txt'), `${names.join('\n')}\n`);
  write(file, Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, 'latin1'));
  appendFileSync(
    file,
    byColumn ? data.map((_, i) => data[(i % rows) * columns + Math.floor(i / rows)]) : data,
  );
  return file;
}
