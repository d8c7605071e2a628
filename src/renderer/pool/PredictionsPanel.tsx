import { Group } from '@mantine/core';
import type { Status } from '../../main/api/contract';
import { Panel } from '../components/Card';
import { JobButton } from '../engine/JobButton';
import { images, lastPart } from '../format';
import { CONTROL } from '../messages/remedies';
import { PathButton } from '../picker/picker';
import { useAdd } from './adding';

function describeSource({
  location,
  images: count,
  readAs,
}: NonNullable<Status['predictions']>['sources'][number]): string {
  return `${lastPart(location)} has predictions for ${images(count)} (${readAs}).`;
}

export function PredictionsPanel({ status: { predictions, pool } }: { status: Status }) {
  const add = useAdd();
  const adding = {
    disabled: pool === 0 && !predictions,
    onPick: (location: string) => add({ predictions: location }),
  };
  const text = predictions
    ? predictions.sources.map(describeSource).join(' ')
    : 'If you have one, its predictions tell labelpick what it is unsure of.';

  return (
    <Panel title="Your own model" text={text}>
      <Group gap="xs">
        <PathButton
          ref={CONTROL.addPredictions}
          {...adding}
          ask={{ kind: 'labels', title: 'Choose a detector’s JSON or a table of scores' }}
        >
          Add predictions
        </PathButton>
        <PathButton
          {...adding}
          ask={{ kind: 'folder', title: 'Choose a folder of YOLO text, or of other predictions' }}
        >
          From a folder
        </PathButton>
        {predictions && <JobButton onClick={() => add({ predictions: null })}>Remove them</JobButton>}
      </Group>
    </Panel>
  );
}
