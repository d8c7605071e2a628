import { Button, Group, Input, Text } from '@mantine/core';
import { IconFilter } from '@tabler/icons-react';
import { useState } from 'react';
import { ConditionEditor } from '../attributes/ConditionEditor';
import { ConditionPopover } from '../attributes/ConditionPopover';
import { FilterChip } from '../components/FilterChip';
import { applyFilter } from '../explorer/filter';
import { useWorkbench } from '../explorer/workbench';
import { images } from '../format';
import type { DraftControls } from './use-draft';

/** The conditions that every pick meets. They take effect together, since each change ranks again. */
export function WhereControl({ controls: { request, budget, change } }: { controls: DraftControls }) {
  const { items } = useWorkbench();
  const [edited, setEdited] = useState<string[]>();
  const { where = [] } = request;
  const passing = (conditions: string[]): Int32Array =>
    applyFilter(items.catalogue.ids, items, { scope: 'pool', where: conditions }, 0).filter(
      (id) => !items.isWithheld(id),
    );
  const room = edited && passing(edited).length;

  function apply(conditions: string[]): void {
    const most = passing(conditions).length;
    setEdited(undefined);
    change({
      where: conditions,
      ...('budget' in request.limit && most > 0 && budget > most && { limit: { budget: most } }),
    });
  }

  if (items.attributes.length + where.length === 0) return null;
  return (
    <Input.Wrapper role="group" aria-label="Choose only from" label="Choose only from" labelElement="div">
      <Group gap={6} mt={2}>
        {where.map((condition) => (
          <FilterChip
            key={condition}
            title={condition}
            onRemove={() => apply(where.filter((other) => other !== condition))}
          />
        ))}
        <ConditionPopover
          opened={edited !== undefined}
          onDismiss={() => setEdited(undefined)}
          target={
            <Button
              variant="default"
              size="compact-xs"
              disabled={items.attributes.length === 0}
              leftSection={<IconFilter size={12} />}
              onClick={() => setEdited(edited ? undefined : where)}
            >
              {where.length > 0 ? 'Change the conditions' : 'Set conditions'}
            </Button>
          }
        >
          <ConditionEditor where={edited ?? where} passing={passing} onChange={setEdited} />
          <Text size="xs" c="dimmed" mt="xs" style={{ overflowWrap: 'anywhere' }}>
            {edited?.join(' and ') || 'The whole pool'}
          </Text>
          <Button size="xs" mt="xs" fullWidth disabled={!room} onClick={() => apply(edited ?? where)}>
            Choose from {images(room ?? 0)}
          </Button>
        </ConditionPopover>
      </Group>
    </Input.Wrapper>
  );
}
