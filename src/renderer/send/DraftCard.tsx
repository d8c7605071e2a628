import type { Batch, Status } from '../../main/api/contract';
import { Card } from '../components/Card';
import { Warning, Warnings } from '../components/Warning';
import { count, countBoxes, describeExtras, images, percent, purchase, sentences } from '../format';
import { describeStaleness } from '../select/describe-batch';
import { ExportForm } from './ExportForm';

export function DraftCard({ status, batch }: { status: Status; batch: Batch }) {
  const { id, audit, budget, cost, costRange, suggestedTestSample } = batch;
  const extras = describeExtras(batch.settings);
  const text = sentences(
    audit &&
      `This audit is drawn at random. It should let the model give about ${count(audit.saves, 'label')}, with at most ${percent(audit.maxError, 1)} of ${images(audit.covers)} wrong.`,
    costRange &&
      `They should have about ${countBoxes(costRange.boxes.expected)}. That is an estimate, and about one order in a hundred will cost more than this range.`,
    suggestedTestSample !== null &&
      'It has no test sample to show what it buys. You can set one aside in the Select step.',
    extras && `That includes ${extras}, mixed in with the rest.`,
  );
  return (
    <Card label={`Batch ${id}`} title={`Batch ${id}: ${purchase(budget, cost, costRange)}`} text={text}>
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
