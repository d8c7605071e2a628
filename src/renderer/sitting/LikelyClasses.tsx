import { Group } from '@mantine/core';
import { onFirstClick, SmallButton } from '../components/buttons';
import { hasUnkeyed } from '../editors/ClassButtons';
import { useDesk } from './context';

/** An image's likeliest classes, where there are too many for each to have a digit. */
export function LikelyClasses({ names, onChoose }: { names: string[]; onChoose: (name: string) => void }) {
  const { classes } = useDesk();
  if (names.length === 0 || !hasUnkeyed(classes)) return null;
  return (
    <Group role="group" aria-label="Likeliest classes" gap={4}>
      {names.map((name) => (
        <SmallButton
          key={name}
          size="compact-xs"
          variant="light"
          fw={500}
          maw="100%"
          title={name}
          data-part
          onClick={onFirstClick(() => onChoose(name))}
        >
          {name}
        </SmallButton>
      ))}
    </Group>
  );
}
