import { NativeSelect } from '@mantine/core';
import type { HeldSpelling } from '../../main/api/contract';
import { useWorkbench } from '../explorer/workbench';
import { images } from '../format';

/** A class, which may be the spelling itself; null for a skip; or undefined while nothing is said. */
export type Meaning = string | null | undefined;

interface Props {
  spelling: string;
  /** Without it, the spelling is a new class unless something else is said. */
  held?: HeldSpelling;
  meaning: Meaning;
  disabled?: boolean;
  onChange: (meaning: Meaning) => void;
}

/** No class has an empty name, or one that starts with a space. */
const [UNSAID, SKIP] = ['', ' skip'];

/** Asks what a spelling in a file means. */
export function MeaningSelect({ spelling, held, meaning, disabled, onChange }: Props) {
  const { classes } = useWorkbench();
  const names = new Set([
    ...(held?.like ? [held.like] : []),
    ...classes.map(({ name }) => name),
    meaning ?? spelling,
  ]);
  names.delete(spelling);
  return (
    <NativeSelect
      label={`“${spelling}”`}
      description={
        held && `${images(held.images)}${held.like === null ? '' : `. It looks like “${held.like}”`}`
      }

      disabled={disabled}
      data={[
        ...(held ? [{ value: UNSAID, label: 'Hold it back' }] : []),
        { value: held ? spelling : UNSAID, label: 'A new class' },
        { value: SKIP, label: 'A skip: they could not tell' },
        { group: 'The same as', items: [...names] },
      ]}
      value={meaning === null ? SKIP : (meaning ?? UNSAID)}
      onChange={({ target: { value } }) => onChange(value === SKIP ? null : value || undefined)}
    />
  );
}
