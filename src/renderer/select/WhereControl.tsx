import { Group, Input } from '@mantine/core';
import { IconFilter } from '@tabler/icons-react';
import { ConditionPopover } from '../attributes/ConditionPopover';
import { ConditionChips } from '../components/FilterChip';
import { images } from '../format';
import { applyFilter } from '../items/filter';
import { useWorkbench } from '../workbench/workbench';
import type { DraftControls } from './use-draft';

/** The conditions that every pick meets. They take effect together, since each change ranks again. */
export function WhereControl({ controls: { request, change } }: { controls: DraftControls }) {
  const { items } = useWorkbench();
  const { where = [] } = request;
  const passing = (conditions: string[]): Int32Array =>
    applyFilter(items.catalogue.ids, items, { scope: 'pool', where: conditions }, 0).filter(
      (id) => !items.isWithheld(id),
    );

  function describe(conditions: string[]) {
    const room = passing(conditions).length;
    return {
      text: conditions.join(' and ') || 'The whole pool',
      action: `Choose from ${images(room)}`,
      isReady: room > 0,
    };
  }

  const apply = (conditions: string[]): void => change({ where: conditions });

  if (items.attributes.length + where.length === 0) return null;
  return (
    <Input.Wrapper role="group" aria-label="Choose only from" label="Choose only from" labelElement="div">
      <Group gap={6} mt={2}>
        <ConditionChips where={where} onChange={apply} />
        <ConditionPopover
          size="compact-xs"
          icon={IconFilter}
          {...{ where, passing, describe }}
          onSubmit={apply}
        >
          {where.length > 0 ? 'Change the conditions' : 'Set conditions'}
        </ConditionPopover>
      </Group>
    </Input.Wrapper>
  );
}
