import { Box, Group, Stack, Text } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { useMemo, useState } from 'react';
import type { Batch, PackageContents } from '../../main/api/contract';
import { DecisionButton } from '../details/Actions';
import { BurstOffer } from '../details/BurstOffer';
import { lensOn, useExplorer } from '../explorer/use-explorer';
import { count, images } from '../format';
import { Grid } from '../grid/Grid';
import { Viewer } from '../viewer/Viewer';
import { UndoButton } from '../workbench/undo';
import { useWorkbench } from '../workbench/workbench';

const TITLE = 'What will be sent';

/** Every image that the package will hold, to look through and to take out. */
export function PackageImages({ batch, contents }: { batch: Batch; contents: PackageContents }) {
  const { status, items } = useWorkbench();
  const only = useMemo(() => ({ title: TITLE, ids: contents.examples.concat(contents.images) }), [contents]);
  const examples = useMemo(() => new Set(contents.examples), [contents]);
  const [first] = useState(lensOn(TITLE, only.ids));
  const explorer = useExplorer(first, batch.state === 'draft' ? batch.budget : 0);
  // The viewer can lead to other lists, which must not be taken for the package.
  const hasStrayed = explorer.lens.filter.only?.title !== TITLE && !explorer.viewer;
  useDidUpdate(
    () => (hasStrayed ? explorer.look(lensOn(TITLE, only.ids)) : explorer.relist(only)),
    [only, hasStrayed],
  );

  return (
    <Stack gap="xs">
      <Group justify="space-between" wrap="nowrap" gap="xs">
        <Text size="sm" flex={1}>
          {images(contents.images.length)}
          {examples.size > 0 && ` and ${count(examples.size, 'example')}`} will go
          {!status.hasImages && ', by name'}.
          {contents.withheld > 0 &&
            ` The batch has ${images(contents.withheld)} more, which may no longer be sent.`}
        </Text>
        {only.ids.length > 0 && <DecisionButton decision="exclude" explorer={explorer} flex="none" />}
        <UndoButton />
      </Group>
      {only.ids.length > 0 && (
        <Box h={300} bdrs="sm" style={{ overflow: 'hidden' }}>
          <Grid
            label={TITLE}
            explorer={explorer}
            captionFor={(id) => (examples.has(id) ? `Example: ${items.labelOf(id)}` : undefined)}
          />
        </Box>
      )}
      {!explorer.viewer && <BurstOffer />}
      <Viewer explorer={explorer} />
    </Stack>
  );
}
