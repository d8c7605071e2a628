import { Badge, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { Batch, Status } from '../../main/api/contract';
import { Card } from '../components/Card';
import { RevealButton } from '../components/RevealButton';
import { Hint } from '../components/text';
import { Confirm } from '../dialogs/Confirm';
import { api } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { run } from '../engine/jobs';
import { count, dateAndTime, images, purchase } from '../format';
import { openSitting } from '../labeling/subjects';
import { ExportForm } from './ExportForm';

export function SentCard({ status, batch }: { status: Status; batch: Batch }) {
  const { id, budget, exportedAt, exportedTo, examples, report } = batch;
  const [again, { toggle, close }] = useDisclosure();
  const sent = batch.state === 'sent';
  const badge = (
    <Badge color={sent ? 'teal.9' : 'gray.7'} tt="none">
      {sent ? (exportedTo ? 'Exported' : 'Yours to label') : 'Cancelled'}
    </Badge>
  );
  const title = `Batch ${id}${batch.audit ? ', an audit' : ''}: ${purchase(budget, exportedTo && batch.cost, batch.costRange)}`;
  const cancel = (): void =>
    void run('Cancelling the batch', (call) => api.cancelBatch({ project: status.project, batch: id }, call));
  return (
    <Card
      label={`Batch ${id}`}
      title={title}
      text={
        examples > 0 && `With its ${count(examples, 'example')}, ${images(budget + examples)} have gone out.`
      }
      aside={badge}
    >
      <Hint>
        {[exportedAt && dateAndTime(exportedAt), exportedTo].filter(Boolean).join(' · ')}
        {report && (
          <>
            <br />
            Your own report: {report}
          </>
        )}
      </Hint>
      {sent && (
        <Group gap="xs">
          {exportedTo && <RevealButton path={exportedTo}>Show the package</RevealButton>}
          {report && <RevealButton path={report}>Show your report</RevealButton>}
          {status.hasImages && (
            <JobButton
              variant={exportedTo ? 'default' : 'filled'}
              onClick={() => openSitting({ kind: 'batch', id })}
            >
              {exportedTo ? 'Label the rest myself' : 'Go on labeling'}
            </JobButton>
          )}
          <JobButton aria-expanded={again} onClick={toggle}>
            {exportedTo ? 'Export again' : 'Export it'}
          </JobButton>
          <Confirm
            question="Its unlabeled images go back to the pool, and may be picked again. The exported folder is not touched."
            action={`Cancel batch ${id}`}
            onConfirm={cancel}
          >
            Cancel the batch
          </Confirm>
        </Group>
      )}
      {sent && again && <ExportForm status={status} batch={batch} onDone={close} />}
    </Card>
  );
}
