import {
  IconBan,
  IconClock,
  IconCopy,
  IconLock,
  IconLockQuestion,
  IconPinFilled,
  IconRobot,
  IconTag,
  type Icon,
} from '@tabler/icons-react';
import type { UnsendableReason, State } from './items';

interface Mark {
  title: string;
  icon: Icon;
  colour: string;
}

/** These are shown beside the state's. */
export const UNSENDABLE_MARKS: Record<UnsendableReason, Mark> = {
  excluded: { title: 'Never send', icon: IconBan, colour: 'red' },
  forbidden: { title: 'A rule keeps it home', icon: IconLock, colour: 'red' },
  unjudged: { title: 'A rule cannot be judged for it', icon: IconLockQuestion, colour: 'orange' },
};

/** How the states are shown. A plain member of the pool has no mark. */
export const STATE_MARKS: Partial<Record<State, Mark>> = {
  kept: { title: 'Kept', icon: IconPinFilled, colour: 'teal' },
  excluded: UNSENDABLE_MARKS.excluded,
  labeled: { title: 'Labeled', icon: IconTag, colour: 'indigo' },
  modelLabeled: { title: 'Labeled by a model', icon: IconRobot, colour: 'cyan' },
  pending: { title: 'Pending', icon: IconClock, colour: 'grape' },
  copy: { title: 'Copy of a labeled or pending file', icon: IconCopy, colour: 'gray' },
};

/** A selected image needs no word. */
export const ROLES = { train: undefined, test: 'Test sample', check: 'Check image', audit: 'Audit' };
