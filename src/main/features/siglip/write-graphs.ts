import { readFile, rename, writeFile } from 'node:fs/promises';
import type { Work } from '../../common/control/work';
import { type Tower, siglipGraph } from './graph';

export async function writeGraphs(
  { weights, graphs }: { weights: string; graphs: { tower: Tower; file: string }[] },
  work: Work,
): Promise<void> {
  const advance = work.stage('Preparing SigLIP', graphs.length);
  const bytes = await readFile(weights);
  for (const { tower, file } of graphs) {
    await writeFile(`${file}.partial`, siglipGraph(bytes, tower));
    await rename(`${file}.partial`, file);
    await advance();
  }
}
