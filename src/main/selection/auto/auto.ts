// The recommended strategy. What there is to cover in an image is the task's to say.
import type { Message } from '../../domain/values/message';
import { canLearn, FEWEST_LABELS } from '../labels';
import type { Selection, Strategy } from '../strategy';
import { spreadOver } from './spread';
import { seekClasses } from './wanted';

export const auto: Strategy = (selection) => {
  const { learner, labeled, imported, options, note } = selection;
  const ofParts = learner.coverParts?.(selection);
  if (ofParts) return ofParts;
  if (options.want?.length) return seekClasses(selection, options.want);
  if (canLearn(labeled.targets)) return learner.cover(selection);
  if (!imported) note(describeSpreading(selection));
  return spreadOver(selection);
};

function describeSpreading({ labeled, flags, options }: Selection): Message {
  const lack =
    labeled.targets.length < FEWEST_LABELS
      ? `fewer than ${FEWEST_LABELS} labels`
      : 'labels of only one class';
  const aim =
    options.aim === 'pool'
      ? 'in proportion to how common they are'
      : 'and gives rare ones more room than common ones';
  const passed = flags ? 'near-copies and most damaged images' : 'near-copies';
  const note = `With ${lack}, nothing says which images are hard. This ranking spreads over the kinds of picture in the pool, ${aim}. It passes over ${passed}.`;
  if (options.aim === 'rare') return note;
  return { text: `${note} If one kind fills the pool, aim for what is rare.`, remedy: 'aimForRare' };
}
