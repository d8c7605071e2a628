import { Group, Text } from '@mantine/core';
import { describeReach, type Status } from '../../main/api/contract';
import { ConditionPopover } from '../attributes/ConditionPopover';
import { SmallButton } from '../components/buttons';
import { Panel } from '../components/Card';
import { Hint } from '../components/text';
import { Confirm } from '../dialogs/Confirm';
import { useBusy } from '../engine/jobs';
import { images } from '../format';
import { applyFilter } from '../items/filter';
import { useWorkbench } from '../workbench/workbench';
import { useAdd } from './adding';

export function RulesPanel({ status: { neverSend }, onShow }: { status: Status; onShow: () => void }) {
  const add = useAdd();
  return (
    <Panel role="region" aria-label="Rules" title="What must not leave">
      {neverSend.length === 0 && (
        <Hint>
          A rule on a folder or on metadata keeps images out of every package, also those that come later.
        </Hint>
      )}
      {neverSend.map((rule) => (
        <Group key={rule.condition} gap="xs" wrap="nowrap" align="flex-start">
          <Hint flex={1}>
            <Text span inherit c="var(--mantine-color-text)" fw={500}>
              {rule.condition}
            </Text>{' '}
            {describeReach(rule)}.
          </Hint>
          <Confirm
            question={`Without the rule ${rule.condition}, up to ${images(rule.images)} more may go to a vendor.`}
            action="Lift the rule"
            onConfirm={() => add({ maySend: [rule.condition] })}
            size="compact-xs"
            flex="none"
            aria-label={`Lift ${rule.condition}`}
          >
            Lift
          </Confirm>
        </Group>
      ))}
      <Group gap="xs">
        <NewRule onAdd={(condition) => add({ neverSend: [condition] })} />
        {neverSend.some((rule) => rule.images > 0) && (
          <SmallButton onClick={onShow}>Show what stays</SmallButton>
        )}
      </Group>
    </Panel>
  );
}

function NewRule({ onAdd }: { onAdd: (condition: string) => void }) {
  const { items } = useWorkbench();
  const passing = (where: string[]): Int32Array =>
    applyFilter(items.catalogue.ids, items, { scope: 'all', where }, 0);
  function textFor(where: string[]): string {
    if (where.length === 0) return 'Choose what must never go to a vendor.';
    if (where.length > 1) return 'A rule has one limit. Choose which:';
    return `${where[0]} fits ${images(passing(where).length)}. Their copies stay home too, and so does any image that the rule cannot judge.`;
  }
  return (
    <ConditionPopover
      isOne
      where={[]}
      passing={passing}
      disabled={useBusy()}
      describe={(where) => ({
        text: textFor(where),
        action: 'Never send these',
        isReady: where.length === 1,
      })}
      onSubmit={([condition]) => onAdd(condition)}
    >
      Add a rule
    </ConditionPopover>
  );
}
