import { Stack, Text } from '@mantine/core';
import { flatRollup, sort } from 'd3';
import { useMemo } from 'react';
import { count, number, type LabelChange, type LabelOutcome } from '../../main/api/contract';
import { Warning } from '../components/Warning';
import { images } from '../format';
import { ImageRows } from './ImageRows';

/** What a step would do to the labels. */
export function OutcomeView({ outcome: { labeled, changed } }: { outcome: LabelOutcome }) {
  return (
    <>
      <Changes changed={changed} />
      {labeled > 0 && <Text size="sm">{images(labeled)} with no label will get one.</Text>}
      {changed.length === 0 && labeled === 0 && <Text size="sm">No image’s label will change.</Text>}
    </>
  );
}

export function OutdatedWarning() {
  return (
    <Warning>
      Something has changed since the preview, so nothing was saved. This is what would happen now.
    </Warning>
  );
}

/** A list that is all in view needs no summary. */
const SUMMARISED_ABOVE = 5;
/** A label's words do not tell its shapes. */
const REDRAWN = 'other shapes';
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
            {to === null ? <i>no label</i> : <b>{to === from ? REDRAWN : to}</b>}
          </>
        )}
      />
    </Stack>
  );
}

function summarise(changed: LabelChange[]): string | undefined {
  if (changed.length <= SUMMARISED_ABOVE || changed.every(({ from, to }) => from === to)) return undefined;
  const kinds = flatRollup(
    changed,
    ({ length }) => length,
    ({ from }) => from,
    ({ to }) => to,
  );
  if (kinds.length === 1) return undefined;
  const named = sort(kinds, ([, , images]) => -images)
    .slice(0, KINDS_NAMED)
    .map(
      ([from, to, images]) => `${from} → ${to === from ? REDRAWN : (to ?? 'no label')} (${number(images)})`,
    );
  return [...named, ...(kinds.length > KINDS_NAMED ? ['and others'] : [])].join(', ');
}
