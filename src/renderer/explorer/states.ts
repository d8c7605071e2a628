import {
  IconBan,
  IconClock,
  IconCopy,
  IconPinFilled,
  IconRobot,
  IconTag,
  type Icon,
} from '@tabler/icons-react';
import type { State } from './items';

/** How the states are shown. A plain member of the pool has no mark. */
export const STATE_MARKS: Partial<Record<State, { title: string; icon: Icon; colour: string }>> = {
  kept: { title: 'Kept', icon: IconPinFilled, colour: 'teal' },
  excluded: { title: 'Never send', icon: IconBan, colour: 'red' },
  labeled: { title: 'Labeled', icon: IconTag, colour: 'indigo' },
  modelLabeled: { title: 'Labeled by a model', icon: IconRobot, colour: 'cyan' },
  pending: { title: 'Pending', icon: IconClock, colour: 'grape' },
  copy: { title: 'Copy of a labeled or pending file', icon: IconCopy, colour: 'gray' },
};

/** A selected image needs no word. */
export const ROLES = { train: undefined, test: 'Test sample', check: 'Check image', audit: 'Audit' };
