import { Radio, Stack } from '@mantine/core';
import { useState } from 'react';
import type { Batch } from '../../main/api/contract';
import { dateAndTime, purchase } from '../format';
import { useWorkbench } from '../workbench/workbench';
import type { QuestionProps } from './use-receiving';

/** Nothing if the file says which batch it answers. */
export function BatchQuestion({ receipt, choices: { batch }, choose }: QuestionProps) {
  const { batches } = useWorkbench().status;
  // Once one is chosen, the preview no longer has the others.
  const [offered, setOffered] = useState(receipt.possibleBatches);
  if (batch === undefined && offered !== receipt.possibleBatches) setOffered(receipt.possibleBatches);
  if (offered.length < 2) return null;
  return (
    <Radio.Group
      label="These images were sent more than once. Which batch does the file answer?"
      value={batch?.toString() ?? null}
      onChange={(id) => void choose({ batch: Number(id) })}
    >
      <Stack gap={6} mt={6}>
        {batches
          .filter(({ id }) => offered.includes(id))
          .map((sent) => (
            <Radio key={sent.id} value={String(sent.id)} label={describeBatch(sent)} />
          ))}
      </Stack>
    </Radio.Group>
  );
}

function describeBatch({ id, state, budget, cost, exportedAt }: Batch): string {
  const when = exportedAt ? ` · ${dateAndTime(exportedAt)}` : '';
  return `Batch ${id}${state === 'cancelled' ? ', cancelled' : ''}: ${purchase(budget, cost)}${when}`;
}
