import { Button, Group, Title } from '@mantine/core';
import { IconLayoutGrid, IconPackageExport } from '@tabler/icons-react';
import { count, isUntilSpent, type Batch, type Status } from '../../main/api/contract';
import { Card, Page } from '../components/Card';
import { Notice } from '../components/Notice';
import { Lead } from '../components/text';
import { Warning, Warnings } from '../components/Warning';
import { api } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { run } from '../engine/jobs';
import { countObjects, describeExtras, images, percent, purchase, sentences } from '../format';
import { openSitting } from '../labeling/subjects';
import { describeStaleness } from '../select/describe-batch';
import { goToStep } from '../use-place';
import { useUndoKey } from '../workbench/undo';
import { ExportForm } from './ExportForm';
import { SentCard } from './SentCard';

export function SendStep({ status }: { status: Status }) {
  const draft = status.batches.find(({ state }) => state === 'draft');
  const earlier = status.batches.filter((batch) => batch !== draft);
  const toSelect = (): void => goToStep('select');
  useUndoKey(status.batches.length > 0);

  if (status.batches.length === 0) {
    return (
      <Notice
        icon={IconPackageExport}
        title="There is no batch yet"
        text="Select one, and label it here, or pack it for whoever will."
      >
        <Button onClick={toSelect}>Select images</Button>
      </Notice>
    );
  }
  return (
    <Page label="Batches" width={820}>
      <Lead>
        {draft
          ? `Export this batch to a folder, and hand that folder to whoever labels it.${status.hasImages ? ' Or label it yourself.' : ''}`
          : status.pending > 0
            ? `${images(status.pending)} ${status.pending === 1 ? 'is' : 'are'} out for labeling.`
            : 'No image is out for labeling now.'}
      </Lead>
      {draft && <DraftCard status={status} batch={draft} />}
      {earlier.length > 0 && (
        <Title order={2} size="sm" c="dimmed" mt="sm">
          Earlier batches
        </Title>
      )}
      {earlier.map((batch) => (
        <SentCard key={batch.id} status={status} batch={batch} />
      ))}
      {!draft && (
        <Group justify="flex-end">
          <Button variant="default" onClick={toSelect}>
            Select another batch
          </Button>
          <Button onClick={() => goToStep('receive')}>Take labels back</Button>
        </Group>
      )}
    </Page>
  );
}

function DraftCard({ status, batch }: { status: Status; batch: Batch }) {
  const { id, audit, budget, cost, costRange, suggestedTestSample } = batch;
  async function labelMyself(): Promise<void> {
    const taken = await run('Taking the batch', (call) =>
      api.takeBatch({ project: status.project, batch: id }, call),
    );
    if (taken !== undefined) openSitting({ kind: 'batch', id: taken });
  }
  const extras = describeExtras(batch.settings);
  const text = sentences(
    audit &&
      `This audit is drawn at random. It should let the model give about ${count(audit.saves, 'label')}, with at most ${percent(audit.maxError, 1)} of ${images(audit.covers)} wrong.`,
    costRange &&
      `They should have about ${countObjects(costRange.boxes.expected)}. That is an estimate, and about one order in a hundred will cost more than this range.`,
    isUntilSpent(batch.pricing) &&
      'That is more images than the money pays for, and the package’s page stops when it is spent.',
    suggestedTestSample !== null &&
      'It has no test sample to show what it buys. You can set one aside in the Select step.',
    extras && `That includes ${extras}, mixed in with the rest.`,
  );
  return (
    <Card
      label={`Batch ${id}`}
      title={`Batch ${id}: ${purchase(budget, cost, costRange)}`}
      text={text}
      aside={
        status.hasImages && (
          <JobButton
            size="sm"
            variant="light"
            flex="none"
            icon={IconLayoutGrid}
            disabled={batch.stale}
            onClick={() => void labelMyself()}
          >
            Label this batch myself
          </JobButton>
        )
      }
    >
      {batch.stale && (
        <Warning>
          {describeStaleness(status)} this batch was selected.{' '}
          {audit ? 'Draft the audit again in the Results step.' : 'Rank again in the Select step.'}
        </Warning>
      )}
      <Warnings messages={batch.warnings} />
      <ExportForm status={status} batch={batch} />
    </Card>
  );
}
