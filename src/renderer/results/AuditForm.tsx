import { Button, Group, Text } from '@mantine/core';
import { useState } from 'react';
import {
  DEFAULT_MAX_CLASS_LOSS,
  DEFAULT_MAX_ERROR,
  textOf,
  WILL_CERTIFY_NOTHING,
} from '../../main/api/contract';
import { Figures } from '../components/Figures';
import { ConditionChips } from '../components/FilterChip';
import { SmallPrint } from '../components/text';
import { Warning } from '../components/Warning';
import { useBackgroundJob } from '../engine/background';
import { api } from '../engine/client';
import { run, useBusy } from '../engine/jobs';
import { MoneyField, NumberField } from '../fields/NumberField';
import { images, number, purchase } from '../format';
import { MessageView } from '../messages/MessageView';
import { CONTROL } from '../messages/remedies';
import { goToStep } from '../use-place';
import { useWorkbench } from '../workbench/workbench';
import { ClassPromises } from './ClassPromises';

const shareOf = (percentage: number): number => Number((percentage / 100).toFixed(4));

/** What an audit would cost and save, and the button that drafts it. */
export function AuditForm({ onCancel }: { onCancel?: () => void }) {
  const { project, revision, pool, kept, batches } = useWorkbench().status;
  const busy = useBusy();
  const [percentWrong, setPercentWrong] = useState(100 * DEFAULT_MAX_ERROR);
  const [percentLost, setPercentLost] = useState(100 * DEFAULT_MAX_CLASS_LOSS);
  // The last batch's conditions may be about what can leave the building.
  const [where, setWhere] = useState(batches.at(0)?.settings.where ?? []);
  const [pricing, setPricing] = useState(batches.at(0)?.pricing ?? null);
  const request = {
    project,
    maxError: shareOf(percentWrong),
    maxClassLoss: shareOf(percentLost),
    where,
    pricing,
  };
  const replaced = batches.find(({ state, audit }) => state === 'draft' && !audit);

  const quoting = useBackgroundJob({
    key: JSON.stringify([request, revision, pool, kept]),
    start: (call) => api.draftAudit({ ...request, dryRun: true }, call),
  });
  const shown = quoting.state === 'done' ? quoting.result : undefined;

  async function draft(): Promise<void> {
    if (await run('Drafting the audit', (call) => api.draftAudit(request, call))) goToStep('send');
  }

  return (
    <>
      <Group ref={CONTROL.draftAudit} gap="sm" grow align="end">
        <NumberField
          label="May be wrong"
          rightSection="%"
          min={0.1}
          max={49}
          decimals={2}
          value={percentWrong}
          onCommit={setPercentWrong}
        />
        <NumberField
          label="A class may lose"
          rightSection="%"
          min={1}
          max={100}
          value={percentLost}
          onCommit={setPercentLost}
        />
        {(pricing === null || pricing.kind === 'flat') && (
          <MoneyField
            label="Price of a label"
            placeholder="Not given"
            value={pricing?.price}
            onCommit={(price) => setPricing({ kind: 'flat', price })}
            onClear={() => setPricing(null)}
          />
        )}
      </Group>
      {where.length > 0 && (
        <Group role="group" aria-label="Only images that meet" gap={6}>
          <Text size="sm">Only</Text>
          <ConditionChips where={where} onChange={setWhere} />
        </Group>
      )}
      {quoting.state === 'failed' ? (
        <Warning message={quoting.failure} />
      ) : (
        <Figures
          figures={{
            'The audit': shown ? purchase(shown.images, shown.cost) : '…',
            'Labels it should save': shown ? `${number(shown.saves)} of ${number(shown.covers)}` : '…',
          }}
        />
      )}
      {shown && <ClassPromises classes={shown.classes} />}
      {shown?.notes.map((note) => (
        <SmallPrint key={textOf(note)}>
          <MessageView message={note} />
        </SmallPrint>
      ))}
      {shown?.saves === 0 && <Warning message={WILL_CERTIFY_NOTHING} />}
      <Group justify="flex-end" gap="xs" mt="auto" wrap="nowrap">
        <SmallPrint flex={1}>
          {replaced && `It takes the place of your draft of ${images(replaced.budget)}.`}
        </SmallPrint>
        {onCancel && (
          <Button variant="default" onClick={onCancel}>
            Cancel
          </Button>
        )}
        <Button disabled={busy || !shown} onClick={() => void draft()}>
          Draft the audit
        </Button>
      </Group>
    </>
  );
}
