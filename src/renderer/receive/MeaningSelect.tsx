import { NativeSelect, SimpleGrid } from '@mantine/core';
import type { HeldSpelling } from '../../main/api/contract';
import { Hint } from '../components/text';
import { images, number } from '../format';
import { CONTROL } from '../messages/remedies';
import { useWorkbench } from '../workbench/workbench';

/** A class, which may be the spelling itself; null for a skip; or undefined while nothing is said. */
export type Meaning = string | null | undefined;

interface Spelling {
  spelling: string;
  /** Without it, the spelling is a new class unless something else is said. */
  held?: HeldSpelling;
  meaning?: Meaning;
}

interface Props {
  disabled?: boolean;
  onChange: (spelling: string, meaning: Meaning) => void;
}

export const MOST_SHOWN = 20;

/** `left` is how many wait for an answer, with those that are not shown. */
export function MeaningSelects({
  spellings,
  left,
  ...select
}: Props & { spellings: Spelling[]; left: number }) {
  return (
    <>
      <SimpleGrid ref={CONTROL.mapSpellings} cols={3} verticalSpacing="xs">
        {spellings.map((one) => (
          <MeaningSelect key={one.spelling} {...one} {...select} />
        ))}
      </SimpleGrid>
      {left > MOST_SHOWN && <Hint>{number(left - MOST_SHOWN)} more will follow these.</Hint>}
    </>
  );
}

/** No class has an empty name, or one that starts with a space. */
const [UNSAID, SKIP] = ['', ' skip'];

/** Asks what a spelling in a file means. */
function MeaningSelect({ spelling, held, meaning, disabled, onChange }: Props & Spelling) {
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
      onChange={({ target: { value } }) => onChange(spelling, value === SKIP ? null : value || undefined)}
    />
  );
}
