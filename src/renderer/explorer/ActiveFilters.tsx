import { Anchor, Button, Group, Text } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import type { Filter } from '../../main/api/contract';
import { images, number, percent } from '../format';
import { SCOPES } from './filter';
import type { Explorer } from './use-explorer';
import { useWorkbench } from './workbench';

/** Says what narrows the view, if anything does. */
export function ActiveFilters({ explorer: { lens, usual, shown, look } }: { explorer: Explorer }) {
  const { items } = useWorkbench();
  const { scope, folder, flag, rankUpTo, only, predicted, leastDoubt } = lens.filter;
  const titles: Record<keyof Filter, string | false | undefined> = {
    only: only?.title,
    scope: scope !== (only ? 'all' : usual.filter.scope) && SCOPES[scope],
    flag: flag && (items.survey?.findings.find(({ name }) => name === flag)?.title ?? 'No fault'),
    class: lens.filter.class && `Class: ${lens.filter.class}`,
    predicted: predicted && `Your model says: ${predicted}`,
    leastDoubt: leastDoubt !== undefined && `Doubt of ${percent(leastDoubt)} or more`,
    folder: folder && `Folder: ${folder}`,
    rankUpTo: rankUpTo !== undefined && `Rank up to ${number(rankUpTo)}`,
  };
  const active = (Object.keys(titles) as (keyof Filter)[]).filter((part) => titles[part]);
  if (active.length === 0) return null;

  function remove(part: keyof Filter): void {
    if (part === 'only' || active.length === 1) return look(usual);
    look({
      ...lens,
      filter: { ...lens.filter, [part]: part === 'scope' && only ? 'all' : usual.filter[part] },
    });
  }

  return (
    <Group
      role="group"
      aria-label="Filters"
      gap={6}
      px="sm"
      py={6}
      style={{ borderBottom: '1px solid var(--line)' }}
    >
      <Text role="status" size="xs" fw={500} mr={4}>
        {images(shown.length)}
      </Text>
      {active.map((part) => (
        <Button
          key={part}
          variant="light"
          size="compact-xs"
          radius="xl"
          px="xs"
          maw={280}
          fw={500}
          aria-label={`Remove the filter ${titles[part]}`}
          rightSection={<IconX size={12} />}
          onClick={() => remove(part)}
        >
          {titles[part]}
        </Button>
      ))}
      {active.length > 1 && (
        <Anchor component="button" size="xs" c="var(--accent)" onClick={() => look(usual)}>
          Clear all
        </Anchor>
      )}
    </Group>
  );
}
