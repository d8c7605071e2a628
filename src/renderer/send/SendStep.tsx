import { Button, Group, Title } from '@mantine/core';
import { IconPackageExport } from '@tabler/icons-react';
import type { Status } from '../../main/api/contract';
import { Page } from '../components/Card';
import { Notice } from '../components/Notice';
import { Lead } from '../components/text';
import { images } from '../format';
import { goToStep } from '../use-place';
import { useUndoKey } from '../workbench/use-undo-key';
import { DraftCard } from './DraftCard';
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
        text="Select one, and it can be packed here for whoever labels it."
      >
        <Button onClick={toSelect}>Select images</Button>
      </Notice>
    );
  }
  return (
    <Page label="Batches" width={820}>
      <Lead>
        {draft
          ? 'Export this batch to a folder, and hand that folder to whoever labels it.'
          : status.pending > 0
            ? `${images(status.pending)} ${status.pending === 1 ? 'is' : 'are'} out for labeling.`
            : 'No image is out for labeling now.'}
      </Lead>
      {draft && <DraftCard status={status} batch={draft} />}
      {earlier.length > 0 && (
        <Title order={2} size="sm" c="dimmed" mt="sm">
          Exported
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
