import { comparisonsOf, named } from '../plan';
import { perform } from '../runs';
import { gainTable } from '../tables';
import { writePage } from './page';

const JUNK = comparisonsOf(['fashion', 'mnist', 'usps'], ['junk'], named('auto', 'facility', 'margin'));

export async function writeJunkPage(): Promise<string> {
  await perform(JUNK);
  return writePage(
    'junk.md',
    `# Junk that no flag names

\`npm run bench:quality -- junk\` writes this page. Of each pool, 60% is made-up stripes, squares, rings and patches, to which
the annotator gives any class. There are 600 labels, and the features are the built-in ones. A cell is the points of accuracy
over random, with its standard error. The limit on junk was tuned on Fashion-MNIST.

${gainTable(JUNK)}
`,
  );
}
