import { Stack, Text } from '@mantine/core';
import { flatRollup, sort } from 'd3';
import { useMemo } from 'react';
import type { LabelChange } from '../../main/api/contract';
import { count, number } from '../format';
import { ImageRows } from './ImageRows';

/** A list that is all in view needs no summary. */
const SUMMARISED_ABOVE = 5;
const KINDS_NAMED = 4;

/** Each label that a step changes or takes off. Nothing if there are none. */
export function Changes({ changed, saved = false }: { changed: LabelChange[]; saved?: boolean }) {
  const summary = useMemo(() => summarise(changed), [changed]);
  if (changed.length === 0) return null;
  return (
    <Stack gap={6}>
      <Text size="sm">
        <b>
          {count(changed.length, 'label')} {saved ? 'changed' : 'will change'}
        </b>
        {summary && `: ${summary}`}
      </Text>
      <ImageRows
        label="Changes"
        rows={changed}
        describe={({ from, to }) => (
          <>
            <Text span inherit c="dimmed">
              {from} →
            </Text>{' '}
            {to === null ? <i>no label</i> : <b>{to}</b>}
          </>
        )}
      />
    </Stack>
  );
}

function summarise(changed: LabelChange[]): string | undefined {
  if (changed.length <= SUMMARISED_ABOVE) return undefined;
  const kinds = flatRollup(
    changed,
    ({ length }) => length,
    ({ from }) => from,
    ({ to }) => to,
  );
  if (kinds.length === 1) return undefined;
  const named = sort(kinds, ([, , images]) => -images)
    .slice(0, KINDS_NAMED)
    .map(([from, to, images]) => `${from} → ${to ?? 'no label'} (${number(images)})`);
  return [...named, ...(kinds.length > KINDS_NAMED ? ['and others'] : [])].join(', ');
}
