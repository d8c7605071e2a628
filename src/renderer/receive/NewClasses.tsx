import { Stack } from '@mantine/core';
import { sort } from 'd3';
import { useState } from 'react';
import type { HeldSpelling } from '../../main/api/contract';
import { Warning } from '../components/Warning';
import { list, number } from '../format';
import { MeaningSelects, MOST_SHOWN, type Meaning } from './MeaningSelect';
import type { QuestionProps } from './use-receiving';

export function describeNewClasses(names: string[]): string {
  const subject = names.length === 1 ? 'A new class' : `${number(names.length)} new classes`;
  return `${subject}: ${list(names.slice(0, MOST_SHOWN).map((name) => `“${name}”`))}.`;
}

export function describeHeld(held: HeldSpelling[]): string {
  const names = held.slice(0, MOST_SHOWN).map(({ spelling, images }) => `“${spelling}” (${number(images)})`);
  return `The answers with ${list(names)} are held back, since ${held.length === 1 ? 'that may be no class' : 'those may be no classes'}.`;
}

/** The spellings in a file that are no class of the project. Each can be taken for one that is, or for a skip. */
export function NewClasses({
  receipt: { newClasses, understood },
  choices: { map = [] },
  choose,
}: QuestionProps) {
  // Once one is mapped, the preview no longer holds it back.
  const [held, setHeld] = useState(new Map<string, HeldSpelling>());
  if (understood.held.some((one) => held.get(one.spelling) !== one))
    setHeld(new Map([...held, ...understood.held.map((one) => [one.spelling, one] as const)]));

  const meanings = new Map(map.map(({ from, to }) => [from, to]));
  const unmapped = [...understood.held.map(({ spelling }) => spelling), ...newClasses].filter(
    (name) => !meanings.has(name),
  );
  const spellings = sort([...meanings.keys(), ...unmapped.slice(0, MOST_SHOWN)]);
  if (spellings.length === 0) return null;

  const take = (from: string, to: Meaning): void =>
    void choose({
      map: [...map.filter((entry) => entry.from !== from), ...(to === undefined ? [] : [{ from, to }])],
    });

  return (
    <Stack role="group" aria-label="New classes" gap={6}>
      <Warning>
        {spellings.length === 1 ? 'One name in the file is' : 'Some names in the file are'} not among your
        classes. Choose what a name means, and later files are read that way too.
        {understood.held.length > 0 && ` ${describeHeld(understood.held)}`}
      </Warning>
      <MeaningSelects
        spellings={spellings.map((name) => ({
          spelling: name,
          held: held.get(name),
          meaning: meanings.get(name),
        }))}
        left={unmapped.length}
        onChange={take}
      />
    </Stack>
  );
}
