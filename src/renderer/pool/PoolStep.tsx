import { Button, Divider, Stack, Text } from '@mantine/core';
import { IconArrowRight, IconPhotoCheck, IconPhotoPlus } from '@tabler/icons-react';
import { sum } from 'd3';
import { useEffect } from 'react';
import type { Status } from '../../main/api/contract';
import { AttributesView } from '../attributes/AttributesView';
import { Notice } from '../components/Notice';
import { Panes } from '../components/Panes';
import { ProblemList } from '../components/ProblemList';
import { Hint } from '../components/text';
import { Warnings } from '../components/Warning';
import { desktop, queries, queryClient } from '../engine/client';
import { jobs, useBusy } from '../engine/jobs';
import { ExplorerStep } from '../explorer/ExplorerStep';
import { useExplorer, type Lens } from '../explorer/use-explorer';
import { count, images, number } from '../format';
import { HealthView } from '../health/HealthView';
import { CONTROL, useRemedy } from '../messages/remedies';
import { pageOf } from '../project/task-pages';
import { PathButton } from '../picker/picker';
import { DropPanel, DropTarget } from '../shell/DropTarget';
import { goTo, goToStep, usePlace } from '../use-place';
import { useAdd } from './adding';
import { describePool } from './describe-pool';
import { FeaturesPanel } from './FeaturesPanel';
import { LabelsPanel } from './LabelsPanel';
import { MetadataPanel } from './MetadataPanel';
import { PoolFolders } from './PoolFolders';
import { PredictionsPanel } from './PredictionsPanel';
import { RulesPanel } from './RulesPanel';

const REFRESH_MS = 1500;
const WHOLE_POOL: Lens = { filter: { scope: 'pool' }, sort: 'path' };

export function PoolStep({ status }: { status: Status }) {
  const { poolFolders, pool, labeled, pending, unread, skipped, warnings, hasImages } = status;

  const add = useAdd();
  const busy = useBusy();
  const explorer = useExplorer(
    WHOLE_POOL,
    status.batches.find(({ state }) => state === 'draft')?.budget ?? 0,
  );
  useGrowingPool(busy);
  const place = usePlace();
  useRemedy('reviewUnfamiliar', () => goTo({ ...place, view: 'health' }));

  const controls = (
    <Stack>
      <DropPanel title="Pool" onDrop={(folder) => add({ addPool: [folder] })}>
        {poolFolders.length > 0 ? (
          <PoolFolders status={status} />
        ) : (
          <Hint>
            {hasImages ? 'The unlabeled images to choose from.' : 'Rows of features, with no images.'}
          </Hint>
        )}
        <ProblemList
          title={`${number(skipped.length)} skipped`}
          explanation="These files could not be used. Mend them and scan again, or go on without them."
          problems={skipped}
        />
      </DropPanel>
      <Warnings messages={warnings} />
      <Divider />
      <FeaturesPanel status={status} />
      <Divider />
      <LabelsPanel status={status} onLabel={() => void explorer.startLabeling()} />
      <Divider />
      <MetadataPanel status={status} />
      <Divider />
      <RulesPanel
        status={status}
        onShow={() => explorer.open({ filter: { scope: 'withheld' }, sort: 'path' })}
      />
      <Divider />
      <PredictionsPanel status={status} />
    </Stack>
  );

  const heldOut = sum(status.heldOut, (groups) => groups.images);
  const summary = (
    <Text size="sm">
      {images(pool)} to choose from · {number(labeled)} labeled
      {status.boxes &&
        `, with ${count(sum(Object.values(status.boxes)), ...(pageOf(status.task).words.object ?? ['object', 'objects']))}`}
      {status.modelLabeled > 0 && ` · ${number(status.modelLabeled)} by a model`}
      {pending > 0 && ` · ${number(pending)} pending`}
      {heldOut > 0 && ` · ${number(heldOut)} held out for testing`}
      {status.withheld.images > 0 && ` · ${number(status.withheld.images)} kept home by a rule`}
      {status.excluded > 0 && ` · ${number(status.excluded)} never to send`}
      {unread > 0 && ` · ${number(unread)} not read yet`}
    </Text>
  );
  const action = (
    <Button
      flex="none"
      disabled={pool === 0}
      rightSection={<IconArrowRight size={16} />}
      onClick={() => {
        if (unread > 0) jobs.runner.stop();
        goToStep('select');
      }}
    >
      {unread > 0 ? 'Select from these' : 'Select images'}
    </Button>
  );

  if (poolFolders.length === 0 && hasImages) {
    return (
      <Panes {...{ controls, summary, action }}>
        <DropTarget label="Pool folder" onDrop={(pool) => add({ pool })}>
          <Notice
            icon={IconPhotoPlus}
            title="Start with the unlabeled images"
            text={`${desktop ? 'Drop their folder here, or choose it' : 'Choose their folder'}. Its subfolders count too, and nothing in it is changed.`}
          >
            <PathButton
              ref={CONTROL.choosePool}
              variant="filled"
              size="sm"
              ask={{ kind: 'folder', title: 'Choose the pool folder' }}
              onPick={(pool) => add({ pool })}
            >
              Choose the pool folder
            </PathButton>
          </Notice>
        </DropTarget>
      </Panes>
    );
  }
  const whenEmpty = (
    <Notice
      icon={IconPhotoCheck}
      title="Nothing is left to choose"
      text="Every image in the pool is labeled, pending or never to be sent. Add images to it and scan again, or add another folder."
    />
  );
  return (
    <ExplorerStep
      {...{ explorer, controls, summary, action }}
      lead={describePool(status)}
      grid={{ label: 'Pool images', whenEmpty }}
      views={{
        health: { title: 'Health', content: <HealthView explorer={explorer} /> },
        attributes: { title: 'Attributes', content: <AttributesView explorer={explorer} /> },
      }}
    />
  );
}

/** Shows the images that a running job adds. */
function useGrowingPool(busy: boolean): void {
  useEffect(() => {
    if (!busy) return;
    const timer = setInterval(() => {
      for (const query of [queries.status, queries.catalogue, queries.marks]) {
        void queryClient.invalidateQueries({ queryKey: query.key() }, { cancelRefetch: false });
      }
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [busy]);
}
