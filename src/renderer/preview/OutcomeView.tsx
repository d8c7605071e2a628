import { Text } from '@mantine/core';
import type { LabelOutcome } from '../../main/api/contract';
import { Warning } from '../components/Warning';
import { images } from '../format';
import { Changes } from './Changes';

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
