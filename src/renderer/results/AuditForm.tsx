import { Button, Group, Text } from '@mantine/core';
import { useState } from 'react';
import { DEFAULT_MAX_ERROR } from '../../main/api/contract';
import { Figures } from '../components/Figures';
import { MoneyField, NumberField } from '../components/NumberField';
import { Warning } from '../components/Warning';
import { useBackgroundJob } from '../engine/background';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { useWorkbench } from '../explorer/workbench';
import { images, number, purchase } from '../format';
import { goTo } from '../use-place';

/** What an audit would cost and save, and the button that drafts it. */
export function AuditForm({ onCancel }: { onCancel?: () => void }) {
  const { project, revision, pool, kept, batches } = useWorkbench().status;
  const { run, running } = useJobs();
  const [percentWrong, setPercentWrong] = useState(100 * DEFAULT_MAX_ERROR);
  const [pricing, setPricing] = useState(batches.at(0)?.pricing ?? null);
  const request = { project, maxError: Number((percentWrong / 100).toFixed(4)), pricing };
  const replaced = batches.find(({ state, audit }) => state === 'draft' && !audit);

  const {
    result: quote,
    state,
    failure,
  } = useBackgroundJob({
    key: JSON.stringify([request, revision, pool, kept]),
    enabled: running === null,
    start: (call) => api.draftAudit({ ...request, dryRun: true }, call),
  });
  const shown = state === 'done' ? quote : undefined;

  async function draft(): Promise<void> {
    if (await run('Drafting the audit', (call) => api.draftAudit(request, call)))
      goTo({ project, step: 'send' });
  }

  return (
    <>
      <Group gap="sm" grow>
        <NumberField
          label="Share that may be wrong"
          rightSection="%"
          min={0.1}
          max={49}
          decimals={2}
          value={percentWrong}
          onCommit={setPercentWrong}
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
      {state === 'failed' ? (
        <Warning>{failure}</Warning>
      ) : (
        <Figures
          figures={{
            'The audit': shown ? purchase(shown.images, shown.cost) : '…',
            'Labels it should save': shown ? `${number(shown.saves)} of ${number(pool)}` : '…',
          }}
        />
      )}
      {shown?.saves === 0 && (
        <Warning>
          An audit would probably certify nothing. Buy more labels first, or allow more error.
        </Warning>
      )}
      <Group justify="flex-end" gap="xs" mt="auto" wrap="nowrap">
        <Text size="xs" c="dimmed" flex={1}>
          {replaced && `It takes the place of your draft of ${images(replaced.budget)}.`}
        </Text>
        {onCancel && (
          <Button variant="default" onClick={onCancel}>
            Cancel
          </Button>
        )}
        <Button disabled={running !== null || !shown} onClick={() => void draft()}>
          Draft the audit
        </Button>
      </Group>
    </>
  );
}
