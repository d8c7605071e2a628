import { range, sort } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { seeded, shuffled } from '../../compute/random';
import { hasOneClassEach, strataOf, withEmptyAsClass, type Examples } from '../../learning/examples/examples';
import { requireTwoClasses } from '../labels';
import type { Images, Selection } from '../strategy';
import { requireConvolutionTraining } from './conv-net';

const FEWEST_LABELS = 40;
/** The proxies' time grows with the classes, and what makes a set useful does not change with more. */
const MOST_CLASSES = 64;

export const WITHOUT_DAMAGE =
  'Imported features cannot be made for damaged copies, so DULO has not learned to avoid damage.';

/** Refuses labels or options with which no proxy can be trained and scored. */
export function requireProxies(
  selection: Selection,
  { topK, needsPixels }: { topK: number; needsPixels: boolean },
): void {
  const { labeled } = selection;
  if (labeled.targets.length < FEWEST_LABELS) {
    throw new UserError(
      `DULO needs at least ${FEWEST_LABELS} different labeled images, and this project has ${labeled.targets.length}. Add labels, or use the recommended strategy (auto).`,
    );
  }
  requireTwoClasses(labeled, 'DULO');
  if (topK >= withEmptyAsClass(labeled).classCount) {
    throw new UserError(
      `With ${labeled.classCount} classes, top-${topK} accuracy is always perfect. Choose a smaller k.`,
    );
  }
  if (!needsPixels) return;
  imagesOf(selection);
  requireConvolutionTraining();
}

export function imagesOf({ images }: Selection): Images {
  if (images && 'shape' in images) return images;
  throw new UserError('The CNN and LeNet options do not work with imported features. Do without them.');
}

/** The labeled rows that proxies learn from, with their classes numbered anew. Of very many classes, a sample. */
export function proxyLabels(
  { labeled, seed }: Selection,
  topK: number,
): Omit<Examples, 'features'> & { rows: number[] } {
  const { targets, classCount } = withEmptyAsClass(labeled);
  const most = Math.max(MOST_CLASSES, 2 * topK);
  if (classCount <= most || !hasOneClassEach(targets))
    return { rows: range(targets.length), targets, classCount };
  // A class of one cannot be scored.
  const groups = sort(
    shuffled(strataOf(targets), seeded(seed, 'proxy classes')),
    ({ length }) => length === 1,
  ).slice(0, most);
  return {
    rows: groups.flat(),
    targets: groups.flatMap((rows, k) => rows.map(() => [k])),
    classCount: groups.length,
  };
}
