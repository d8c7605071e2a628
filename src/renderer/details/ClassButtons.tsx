import { Button, Kbd, SimpleGrid } from '@mantine/core';
import type { LabelClass } from '../../main/api/contract';
import { colourOfClass } from '../classes/class-colours';
import { onFirstClick } from '../components/first-click';
import { useWorkbench } from '../explorer/workbench';

/** As on the keyboard, 0 is last. */
export function withDigits(classes: LabelClass[]): (LabelClass & { digit: string })[] {
  return classes
    .flatMap(({ digit, ...rest }) => (digit === null ? [] : { ...rest, digit }))
    .sort((a, b) => (Number(a.digit) || 10) - (Number(b.digit) || 10));
}

/** The classes that have a digit, and those that are `marked`. */
export function ClassButtons({
  marked,
  onChoose,
}: {
  marked: (string | undefined)[];
  onChoose: (name: string) => void;
}) {
  const { task, classes } = useWorkbench();
  const keyed = withDigits(classes);
  const others = task.isSingle
    ? []
    : marked.filter((name) => name !== undefined).filter((name) => !keyed.some((one) => one.name === name));
  const all = [...keyed, ...others.map((name) => ({ name, digit: null, description: '' }))];
  if (all.length === 0) return null;
  return (
    <SimpleGrid role="group" aria-label="Give a class" cols={2} spacing={4} verticalSpacing={4}>
      {all.map(({ name, digit, description }) => (
        <Button
          key={name}
          size="xs"
          px={6}
          fw={500}
          justify="flex-start"
          variant={marked.includes(name) ? 'filled' : 'default'}
          aria-pressed={task.isSingle ? undefined : marked.includes(name)}
          title={description ? `${name}: ${description}` : name}
          leftSection={digit && <Kbd size="xs">{digit}</Kbd>}
          style={task.hasBoxes ? { borderRight: `6px solid ${colourOfClass(name, classes)}` } : undefined}
          onClick={onFirstClick(() => onChoose(name))}
        >
          {name}
        </Button>
      ))}
    </SimpleGrid>
  );
}
