import { Button } from '@mantine/core';
import { IconX } from '@tabler/icons-react';

export function FilterChip({ title, onRemove }: { title: string; onRemove: () => void }) {
  return (
    <Button
      variant="light"
      size="compact-xs"
      radius="xl"
      px="xs"
      maw="min(280px, 100%)"
      fw={500}
      title={title}
      aria-label={`Remove the filter ${title}`}
      rightSection={<IconX size={12} />}
      onClick={onRemove}
    >
      {title}
    </Button>
  );
}

export function ConditionChips({
  where,
  onChange,
}: {
  where: string[];
  onChange: (where: string[]) => void;
}) {
  return where.map((title, place) => (
    <FilterChip key={title} title={title} onRemove={() => onChange(where.toSpliced(place, 1))} />
  ));
}
