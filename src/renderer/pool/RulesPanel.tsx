import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { useState } from 'react';
import type { Rule, Status } from '../../main/api/contract';
import { ConditionEditor } from '../attributes/ConditionEditor';
import { ConditionPopover } from '../attributes/ConditionPopover';
import { Confirm } from '../dialogs/Confirm';
import { useJobs } from '../engine/jobs';
import { applyFilter } from '../explorer/filter';
import { useWorkbench } from '../explorer/workbench';
import { images, number } from '../format';
import { useAdd } from './adding';

export function RulesPanel({ status: { neverSend }, onShow }: { status: Status; onShow: () => void }) {
  const add = useAdd();
  const disabled = useJobs().running !== null;
  return (
    <Stack component="section" aria-label="Rules" gap="xs">
      <Title order={2} size="h5">
        What must not leave
      </Title>
      {neverSend.length === 0 && (
        <Text size="sm" c="dimmed">
          A rule on a folder or on metadata keeps images out of every package, also those that come later.
        </Text>
      )}
      {neverSend.map((rule) => (
        <Group key={rule.condition} gap="xs" wrap="nowrap" align="flex-start">
          <Text size="sm" c="dimmed" flex={1} style={{ overflowWrap: 'anywhere' }}>
            <Text span inherit c="var(--mantine-color-text)" fw={500}>
              {rule.condition}
            </Text>{' '}
            {describeReach(rule)}
          </Text>
          <Confirm
            question={`Without the rule ${rule.condition}, up to ${images(rule.images)} more may go to a vendor.`}
            action="Lift the rule"
            onConfirm={() => add({ maySend: [rule.condition] })}
          >
            <Button
              variant="default"
              size="compact-xs"
              flex="none"
              aria-label={`Lift ${rule.condition}`}
              disabled={disabled}
            >
              Lift
            </Button>
          </Confirm>
        </Group>
      ))}
      <Group gap="xs">
        <NewRule disabled={disabled} onAdd={(condition) => add({ neverSend: [condition] })} />
        {neverSend.some((rule) => rule.images > 0) && (
          <Button variant="default" size="xs" onClick={onShow}>
            Show what stays
          </Button>
        )}
      </Group>
    </Stack>
  );
}

function describeReach({ images: all, unjudged }: Rule): string {
  return `keeps ${images(all)} home${unjudged > 0 ? `, and cannot be judged for ${number(unjudged)} of them` : ''}.`;
}

function NewRule({ disabled, onAdd }: { disabled: boolean; onAdd: (condition: string) => void }) {
  const { items } = useWorkbench();
  const [edited, setEdited] = useState<string[]>();
  const passing = (where: string[]): Int32Array =>
    applyFilter(items.catalogue.ids, items, { scope: 'all', where }, 0);
  const condition = edited?.length === 1 ? edited[0] : undefined;
  return (
    <ConditionPopover
      opened={edited !== undefined}
      onDismiss={() => setEdited(undefined)}
      target={
        <Button
          variant="default"
          size="xs"
          disabled={disabled || items.attributes.length === 0}
          onClick={() => setEdited(edited ? undefined : [])}
        >
          Add a rule
        </Button>
      }
    >
      <ConditionEditor
        where={edited ?? []}
        passing={passing}
        // The latest choice stands. A stretch of numbers or times is two conditions at once.
        onChange={(where) => setEdited(where.filter((each) => !edited?.includes(each)))}
      />
      <Text size="xs" c="dimmed" mt="xs" style={{ overflowWrap: 'anywhere' }}>
        {condition
          ? `${condition} fits ${images(passing([condition]).length)}. Their copies stay home too, and so does any image that the rule cannot judge.`
          : edited?.length
            ? 'A rule has one limit. Choose which:'
            : 'Choose what must never go to a vendor.'}
      </Text>
      {!condition &&
        edited?.map((limit) => (
          <Button key={limit} variant="default" size="xs" mt={4} fullWidth onClick={() => setEdited([limit])}>
            {limit}
          </Button>
        ))}
      <Button
        size="xs"
        mt="xs"
        fullWidth
        disabled={!condition}
        onClick={() => {
          setEdited(undefined);
          if (condition) onAdd(condition);
        }}
      >
        Never send these
      </Button>
    </ConditionPopover>
  );
}
