import { Button, Group } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { IconArrowRight, IconFileImport, IconInbox } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { sum } from 'd3';
import type { Ledger, Receipt, Status } from '../../main/api/contract';
import { Card, Page } from '../components/Card';
import { Notice } from '../components/Notice';
import { Hint, Lead } from '../components/text';
import { api, desktop, queries } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { run } from '../engine/jobs';
import { count, number, sentences } from '../format';
import { PathButton } from '../picker/picker';
import { DropTarget } from '../shell/DropTarget';
import { goToStep } from '../use-place';
import { UndoButton, useUndoKey } from '../workbench/undo';
import { AccountCard } from './AccountCard';
import { Conflicts } from './Conflicts';
import { Deliveries } from './Deliveries';
import { useHandedFile } from './handed-file';
import { HeldCard } from './HeldCard';
import { PaceCard } from './PaceCard';
import { ReceiptCard } from './ReceiptCard';
import { useReceiving } from './use-receiving';

function describeLedger({ batches, conflicts }: Ledger): string {
  if (batches.length === 0)
    return 'No batch has gone out yet, but labels from elsewhere can be taken here too.';
  const [sent, returned, owed] = (['sent', 'returned', 'owed'] as const).map((part) =>
    sum(batches, (account) => account[part]),
  );
  return sentences(
    `${number(returned)} of the ${count(sent, 'label')} that you ordered ${returned === 1 ? 'is' : 'are'} back.`,
    owed > 0 && `You are still owed ${number(owed)}.`,
    conflicts.length > 0 && `You have ${number(conflicts.length)} to settle.`,
  );
}

/** Less those that the user has settled since it was accepted. */
function withOpenConflicts(receipt: Receipt, ledger: Ledger): Receipt {
  const own = new Set(receipt.conflicts.map(({ id }) => id));
  return { ...receipt, conflicts: ledger.conflicts.filter(({ id }) => own.has(id)) };
}

export function ReceiveStep({ status }: { status: Status }) {
  const { project, labeled, pool } = status;
  const { data: ledger } = useQuery(queries.ledger.queryOptions({ input: { project } }));

  const receiving = useReceiving(project);
  const { receipt } = receiving;

  useUndoKey();
  const [handed, setHanded] = useHandedFile();
  useDidUpdate(() => {
    if (handed) void receiving.open(handed);
    setHanded(null);
  }, [handed]);
  if (!ledger) return null;

  async function answerSample(): Promise<void> {
    const answers = await run('Filling in the answers', (call) => api.answerSample({ project }, call));
    if (answers) await receiving.open(answers.file);
  }

  if (ledger.batches.length === 0 && labeled === 0 && ledger.held.length + ledger.undone.length === 0) {
    return (
      <Notice
        icon={IconInbox}
        title="No labels are on their way"
        text="Once a batch is exported, this is where its labels come back."
      >
        <Button onClick={() => goToStep('send')}>Go to Label</Button>
      </Notice>
    );
  }
  return (
    <Page label="Labels back" width={820}>
      <Lead>{describeLedger(ledger)}</Lead>
      <DropTarget label="Results" onDrop={(file) => void receiving.open(file)}>
        <Card title="Take labels back" aside={<UndoButton />}>
          <Group justify="space-between" wrap="nowrap">
            <Hint>
              {desktop ? 'Drop or choose' : 'Choose'} the package’s answers.json, the results from Label
              Studio, CVAT or Ground Truth, or a filled-in sheet. You see what it holds before anything is
              saved.
            </Hint>
            <PathButton
              flex="none"
              size="sm"
              variant={receipt || status.pending === 0 ? 'default' : 'filled'}
              icon={IconFileImport}
              ask={{ kind: 'labels', title: 'Choose the results' }}
              onPick={receiving.open}
            >
              Choose the results
            </PathButton>
          </Group>
          {status.isSample && status.pending > 0 && (
            <Group justify="space-between" wrap="nowrap">
              <Hint>The sample comes with its true labels, which can play the vendor.</Hint>
              <JobButton size="sm" flex="none" variant="light" onClick={() => void answerSample()}>
                Use the sample’s answers
              </JobButton>
            </Group>
          )}
        </Card>
      </DropTarget>
      {receiving.dialog}
      {receipt && (
        <ReceiptCard
          receipt={receipt.delivery === null ? receipt : withOpenConflicts(receipt, ledger)}
          receiving={receiving}
        />
      )}
      <HeldCard held={ledger.held} />
      <Conflicts conflicts={ledger.conflicts} />
      {ledger.batches.map((account) => (
        <AccountCard key={account.batch} status={status} account={account} />
      ))}
      {ledger.paces.length > 0 && <PaceCard paces={ledger.paces} />}
      <Deliveries ledger={ledger} onChanged={receiving.close} />
      <Group justify="flex-end" wrap="nowrap">
        <Button variant="default" disabled={pool === 0} onClick={() => goToStep('select')}>
          Select the next batch
        </Button>
        <Button
          variant={status.pending === 0 ? 'filled' : 'default'}
          rightSection={<IconArrowRight size={16} />}
          onClick={() => goToStep('results')}
        >
          See the results
        </Button>
      </Group>
    </Page>
  );
}
