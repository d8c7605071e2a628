import { Group, Progress } from '@mantine/core';
import { useState } from 'react';
import type { Account, Status } from '../../main/api/contract';
import { Card } from '../components/Card';
import { Figures } from '../components/Figures';
import { ProblemList } from '../components/ProblemList';
import { SmallPrint } from '../components/text';
import { api } from '../engine/client';
import { run } from '../engine/jobs';
import { costOf, money, number } from '../format';
import { PathButton } from '../picker/picker';

const REASONS = {
  skipped: 'It was skipped.',
  tie: 'The annotators are tied.',
  'failed check': 'It is a check image, and the answer was wrong.',
};

/** One batch's line in the ledger. */
export function AccountCard({ status: { project, name }, account }: { status: Status; account: Account }) {
  const { batch, state, sent, returned, owed, spent, boxes, answers, checks, rework } = account;

  const [saved, setSaved] = useState<string>();
  async function saveRework(out: string): Promise<void> {
    const sheet = await run('Saving the sheet', (call) => api.saveRework({ project, batch, out }, call));
    setSaved(sheet?.file);
  }

  return (
    <Card title={`Batch ${batch}${state === 'cancelled' ? ', cancelled' : ''}`}>
      <Progress aria-label="Returned" value={(100 * returned) / sent} />
      <Figures
        figures={{
          Sent: number(sent),
          Returned: number(returned),
          Owed: number(owed),
          Answers: boxes !== null && answers > returned && number(answers),
          Objects: boxes !== null && number(boxes),
          Spent: account.cost && spent && `${money(spent)} of ${costOf(account.cost, account.costRange)}`,
          'Checks right':
            checks.sent > 0 && (checks.answered > 0 ? `${checks.right} of ${checks.answered}` : 'None back'),
          'Their F1': checks.f1 !== undefined && checks.f1.toFixed(2),
        }}
      />
      {rework.length > 0 && (
        <Group gap="xs">
          <ProblemList
            title={`${number(rework.length)} to rework`}
            explanation="The sheet for the vendor lists their keys, without the reasons."
            problems={rework.map(({ path, reason }) => ({ path, reason: REASONS[reason] }))}
          />
          <PathButton
            size="compact-sm"
            fz="xs"
            ask={{
              kind: 'new',
              title: 'Save a sheet for the vendor',
              suggestedName: `${name} batch ${batch} rework.csv`,
            }}
            onPick={saveRework}
          >
            Save a sheet for the vendor
          </PathButton>
          <SmallPrint role="status">{saved && `Saved as ${saved}`}</SmallPrint>
        </Group>
      )}
    </Card>
  );
}
