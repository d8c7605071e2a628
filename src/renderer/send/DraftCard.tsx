import { Alert, Paper, Stack, Text, Title } from '@mantine/core';
import type { Batch, Status } from '../../main/api/contract';
import { Warning } from '../components/Warning';
import { count, countBoxes, describeExtras, images, percent, purchase } from '../format';
import { ExportForm } from './ExportForm';

export function DraftCard({ status, batch }: { status: Status; batch: Batch }) {
  const { audit, suggestedTestSample } = batch;
  const extras = describeExtras(batch.settings);
  return (
    <Paper component="section" aria-label={`Batch ${batch.id}`} withBorder p="lg">
      <Stack>
        <div>
          <Title order={2} size="h4">
            Batch {batch.id}: {purchase(batch.budget, batch.cost, batch.costRange)}
          </Title>
          {audit && (
            <Text size="sm" c="dimmed">
              This audit is drawn at random. It should let the model give about {count(audit.saves, 'label')},
              with at most {percent(audit.maxError, 1)} of {images(audit.covers)} wrong.
            </Text>
          )}
          {batch.costRange && (
            <Text size="sm" c="dimmed">
              They should have about {countBoxes(batch.costRange.boxes.expected)}. That is an estimate, and
              about one order in a hundred will cost more than this range.
            </Text>
          )}
          {suggestedTestSample && (
            <Text size="sm" c="dimmed">
              It has no test sample to show what it buys. You can set one aside in the Select step.
            </Text>
          )}
          {extras && (
            <Text size="sm" c="dimmed">
              That includes {extras}, mixed in with the rest.
            </Text>
          )}
        </div>
        {batch.stale && (
          <Alert color="yellow" role="note">
            The pool, the labels{status.neverSend.length > 0 && ', the rules'} or the prices have changed
            since this batch was selected.{' '}
            {audit ? 'Draft the audit again in the Results step.' : 'Rank again in the Select step.'}
          </Alert>
        )}
        {batch.warnings.map((warning) => (
          <Warning key={warning}>{warning}</Warning>
        ))}
        <ExportForm status={status} batch={batch} />
      </Stack>
    </Paper>
  );
}
