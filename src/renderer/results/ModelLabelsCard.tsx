import { Button, Group, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { Autolabeled } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { Card } from '../components/Card';
import { Figures } from '../components/Figures';
import { Hint } from '../components/text';
import { Warnings } from '../components/Warning';
import { api } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import type { Explorer } from '../explorer/use-explorer';
import { images, number } from '../format';
import { openSitting } from '../labeling/subjects';
import { useRemedy } from '../messages/remedies';
import { Thumbnails } from '../pictures/Thumbnails';
import { goToStep } from '../use-place';
import { useWorkbench } from '../workbench/workbench';
import { AuditForm } from './AuditForm';
import { ClassPromises } from './ClassPromises';

const THUMBNAILS = { columns: 8, most: 16 };

/** From an audit's quote to the labels that it certifies. */
export function ModelLabelsCard({ explorer }: { explorer: Explorer }) {
  const { status, preview } = useWorkbench();
  const { batches, labeled, modelLabeled, pool, pending, promise } = status;

  const [wantsAnother, another] = useDisclosure();
  const audit = batches.find((batch) => batch.audit && batch.state !== 'cancelled' && !batch.stale);

  const autolabel = (): void =>
    preview.show({
      title: 'Let the model label',
      text: 'It labels its surest images, as far as the audit certifies. Its labels are marked as such, and a person’s always replaces one.',
      action: 'Accept',
      start: (request, call) => api.autolabel(request, call),
      describe: (outcome) => <Certified {...outcome} />,
    });
  const takeBack = (): void =>
    preview.show({
      title: 'Take back the model’s labels',
      text: 'Their images go back to the pool. The audit is kept, so the model can label them again.',
      action: 'Take them back',
      start: (request, call) => api.withdrawModelLabels(request, call),
    });
  useRemedy('autolabel', autolabel);
  useRemedy('withdrawModelLabels', takeBack);

  if (audit?.state === 'draft' && !wantsAnother) {
    return (
      <Card
        title="Model labels"
        text={`Batch ${audit.id} is an audit of ${images(audit.budget)}. Once people have labeled them, the model can label its surest images.`}
      >
        <Group justify="flex-end" gap="xs" mt="auto">
          <Button variant="default" onClick={another.open}>
            Change it
          </Button>
          <Button onClick={() => goToStep('send')}>Send the audit</Button>
        </Group>
      </Card>
    );
  }

  if (wantsAnother || (!audit && modelLabeled === 0)) {
    return (
      <Card
        title="Model labels"
        text="People label a random audit. The model then labels its surest images, as far as the audit proves it right."
      >
        {pool > 0 ? (
          <AuditForm onCancel={wantsAnother ? another.close : undefined} />
        ) : (
          <Text size="sm">Nothing is left in the pool.</Text>
        )}
      </Card>
    );
  }

  return (
    <Card title="Model labels">
      <Figures
        figures={{
          'By people': number(labeled),
          'By the model': number(modelLabeled),
          Pending: pending > 0 && number(pending),
          Left: number(pool),
        }}
      />
      <Text size="sm">
        {promise ??
          (audit
            ? `Batch ${audit.id} is an audit. Once its answers are back, see what it lets the model label.`
            : 'No audit covers these, and they train nothing until you have confirmed them.')}
      </Text>
      <Group justify="flex-end" gap="xs" mt="auto">
        {modelLabeled > 0 && (
          <>
            <SmallButton onClick={() => explorer.open({ filter: { scope: 'modelLabeled' }, sort: 'class' })}>
              Show them
            </SmallButton>
            {status.hasImages && (
              <JobButton onClick={() => openSitting({ kind: 'modelLabels' })}>Review them</JobButton>
            )}
            {promise !== null && <JobButton onClick={takeBack}>Take them back</JobButton>}
          </>
        )}
        {pool > 0 && <SmallButton onClick={another.open}>{audit ? 'Another audit' : 'An audit'}</SmallButton>}
        {(audit ?? promise) && (
          <JobButton variant={modelLabeled > 0 ? 'default' : 'filled'} onClick={autolabel}>
            Let the model label
          </JobButton>
        )}
      </Group>
    </Card>
  );
}

function Certified({ promise, classes, warnings, leastSure, left }: Autolabeled) {
  const shown = leastSure.slice(-THUMBNAILS.most);
  return (
    <>
      <Text size="sm" fw={600}>
        {promise}
      </Text>
      <ClassPromises classes={classes} />
      <Warnings messages={warnings} />
      {shown.length > 0 && (
        <>
          <Hint>That leaves {images(left)} for people. Of its own, the model is least sure of these:</Hint>
          <Thumbnails
            columns={THUMBNAILS.columns}
            ids={shown.map(({ id }) => id)}
            captions={shown.map((guess) => guess.class)}
          />
        </>
      )}
    </>
  );
}
