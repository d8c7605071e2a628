import { Button, Kbd, SimpleGrid } from '@mantine/core';
import type { HotkeyItem } from '@mantine/hooks';
import { sort } from 'd3';
import type { LabelClass } from '../../main/api/contract';
import { onFirstClick } from '../components/buttons';
import { colourOfClass } from './class-colours';

export function digitKeys(classes: LabelClass[], onChoose: (name: string) => void): HotkeyItem[] {
  return classes.flatMap(({ name, digit }): HotkeyItem[] =>
    digit ? [[digit, ({ repeat }) => repeat || onChoose(name)]] : [],
  );
}

/** There are more than the digits. */
export function hasUnkeyed(classes: LabelClass[]): boolean {
  return classes.some(({ digit }) => digit === null);
}

interface Props {
  classes: LabelClass[];
  marked: string[];
  /** A click is a step towards a label, so it leaves Enter to finish that. */
  toggles?: boolean;
  coloured?: boolean;
  onChoose: (name: string) => void;
}

/** The classes that have a digit, and those that are `marked`. */
export function ClassButtons({ classes, marked, toggles, coloured, onChoose }: Props) {
  // As on the keyboard, 0 is last.
  const keyed = sort(
    classes.filter(({ digit }) => digit !== null),
    ({ digit }) => Number(digit) || 10,
  );
  const others = marked.filter((name) => !keyed.some((one) => one.name === name));
  const all = [...keyed, ...others.map((name) => ({ name, digit: null, description: '' }))];
  if (all.length === 0) return null;
  return (
    <SimpleGrid
      role="group"
      aria-label="Give a class"
      cols={2}
      spacing={4}
      verticalSpacing={4}
      onClick={({ currentTarget }) => toggles && currentTarget.closest<HTMLElement>('[tabindex]')?.focus()}
    >
      {all.map(({ name, digit, description }) => (
        <Button
          key={name}
          size="xs"
          px={6}
          fw={500}
          justify="flex-start"
          variant={marked.includes(name) ? 'filled' : 'default'}
          aria-pressed={toggles && marked.includes(name)}
          title={description ? `${name}: ${description}` : name}
          leftSection={digit && <Kbd size="xs">{digit}</Kbd>}
          style={coloured ? { borderRight: `6px solid ${colourOfClass(name, classes)}` } : undefined}
          onClick={onFirstClick(() => onChoose(name))}
        >
          {name}
        </Button>
      ))}
    </SimpleGrid>
  );
}
