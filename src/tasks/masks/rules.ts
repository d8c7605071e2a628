import { count } from '../../main/common/messages/words';
import { isOutlined } from '../../main/domain/labels/coverings';
import { canonical } from '../../main/domain/labels/label';
import { NOTHING_HERE } from '../../main/domain/labels/task';
import { rules as ofBoxes } from '../boxes/rules';
import type { TaskRules } from '../rules';
import { byMajority } from '../voting';
import { agreement } from './overlaps';

/** No two people draw the same pixels. */
const SAME_FROM = 0.85;

/** A label has any number of objects, or none, and each has a mask or an outline. */
export const rules: TaskRules = {
  ...ofBoxes,
  name: 'masks',
  title: 'A mask on each object or region',
  words: { unlabeledInFolder: 'No file here has its masks.' },
  narrow: (label) => (label.objects.every(isOutlined) ? ofBoxes.narrow(label) : []),
  lossOf({ tags, objects }) {
    if (tags.length > 0)
      return `This project's labels are masks. Draw them in the window, or give "${NOTHING_HERE}" for an image with none.`;
    return objects.every(isOutlined)
      ? undefined
      : "This project's labels are masks, and a box alone is none.";
  },
  agreement,
  sameFrom: SAME_FROM,
  passMark: 0.7,

  merge(votes) {
    const merged = byMajority(votes, agreement, SAME_FROM);
    return { ...merged, needsLook: merged.counts.length > 1 };
  },

  describeReading: (labels) => ({
    readAs: `as ${count(labels.flatMap(({ objects }) => objects).length, 'mask')}`,
  }),

  predicted({ objects }) {
    const sure = ofBoxes.predicted({ scores: [], objects });
    return sure?.objects.every(isOutlined) ? canonical(sure) : null;
  },
};
