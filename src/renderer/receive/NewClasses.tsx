import { NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import { sort } from 'd3';
import { Warning } from '../components/Warning';
import { useWorkbench } from '../explorer/workbench';
import { list, number } from '../format';
import type { QuestionProps } from './use-receiving';

const MOST_SHOWN = 20;

export function describeNewClasses(names: string[]): string {
  const subject = names.length === 1 ? 'A new class' : `${number(names.length)} new classes`;
  return `${subject}: ${list(names.slice(0, MOST_SHOWN).map((name) => `“${name}”`))}.`;
}

/** The spellings in a file that are no class of the project. Each can be taken for one that is. */
export function NewClasses({ receipt: { newClasses }, choices: { map = [] }, choose }: QuestionProps) {
  const { classes } = useWorkbench();
  const meanings = new Map(map.map(({ from, to }) => [from, to]));
  const unmapped = newClasses.filter((name) => !meanings.has(name));
  const spellings = sort([...meanings.keys(), ...unmapped.slice(0, MOST_SHOWN)]);
  if (spellings.length === 0) return null;
  if (classes.length === 0) return <Warning>{describeNewClasses(newClasses)}</Warning>;

  const options = [
    { value: '', label: 'A new class' },
    { group: 'The same as', items: classes.map(({ name }) => name) },
  ];
  const take = (from: string, to: string): void =>
    void choose({ map: [...map.filter((entry) => entry.from !== from), ...(to ? [{ from, to }] : [])] });

  return (
    <Stack role="group" aria-label="New classes" gap={6}>
      <Warning>
        {spellings.length === 1 ? 'One name in the file is' : 'Some names in the file are'} not among your
        classes. If one is a slip, choose the class that it means, and later files are read that way too.
      </Warning>
      <SimpleGrid cols={3} verticalSpacing="xs">
        {spellings.map((spelling) => (
          <NativeSelect
            key={spelling}
            label={`“${spelling}”`}
            styles={{ label: { overflowWrap: 'anywhere' } }}
            data={options}
            value={meanings.get(spelling) ?? ''}
            onChange={({ target }) => take(spelling, target.value)}
          />
        ))}
      </SimpleGrid>
      {unmapped.length > MOST_SHOWN && (
        <Text size="sm" c="dimmed">
          {number(unmapped.length - MOST_SHOWN)} more will follow these.
        </Text>
      )}
    </Stack>
  );
}
