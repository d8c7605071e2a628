import { Group } from '@mantine/core';
import type { Status } from '../../main/api/contract';
import { Panel } from '../components/Card';
import { JobButton } from '../engine/JobButton';
import { images, lastPart } from '../format';
import { CONTROL } from '../messages/remedies';
import { PathButton } from '../picker/picker';
import { useAdd } from './adding';

export function PredictionsPanel({ status: { predictions, pool } }: { status: Status }) {
  const add = useAdd();
  const adding = {
    disabled: pool === 0 && !predictions,
    onPick: (location: string) => add({ predictions: location }),
  };
  const text = predictions
    ? `${lastPart(predictions.location)} has predictions for ${images(predictions.images)} (${predictions.readAs}).`
    : 'If you have one, its predictions tell labelpick what it is unsure of.';

  return (
    <Panel title="Your own model" text={text}>
      <Group gap="xs">
        <PathButton
          ref={CONTROL.addPredictions}
          {...adding}
          ask={{ kind: 'labels', title: 'Choose COCO results, MegaDetector JSON or a table of scores' }}
        >
          Add predictions
        </PathButton>
        <PathButton {...adding} ask={{ kind: 'folder', title: 'Choose the folder of YOLO text files' }}>
          Add YOLO’s folder
        </PathButton>
        {predictions && <JobButton onClick={() => add({ predictions: null })}>Remove them</JobButton>}
      </Group>
    </Panel>
  );
}
