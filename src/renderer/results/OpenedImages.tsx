import { Button, Stack, Text } from '@mantine/core';
import { IconArrowLeft, IconPhotoCheck } from '@tabler/icons-react';
import { Notice } from '../components/Notice';
import { Hint, PanelTitle } from '../components/text';
import { ExplorerStep } from '../explorer/ExplorerStep';
import type { Explorer } from '../explorer/use-explorer';
import { images } from '../format';
import { SCOPES } from '../items/filter';

/** The images behind a figure of the results. */
export function OpenedImages({ explorer }: { explorer: Explorer }) {
  const { lens, usual, shown, look } = explorer;
  const controls = (
    <Stack gap="xs">
      <PanelTitle>{lens.filter.only?.title ?? SCOPES[lens.filter.scope]}</PanelTitle>
      <Hint>
        If a label is wrong, select its image and give it the right one. Your label replaces a vendor’s or a
        model’s, and the results follow.
      </Hint>
    </Stack>
  );

  return (
    <ExplorerStep
      explorer={explorer}
      controls={controls}
      summary={<Text size="sm">{images(shown.length)}</Text>}
      action={
        <Button flex="none" leftSection={<IconArrowLeft size={16} />} onClick={() => look(usual)}>
          Back to the results
        </Button>
      }
      grid={{
        label: 'Images of the results',
        whenEmpty: <Notice icon={IconPhotoCheck} title="No image is left" text="Go back to the results." />,
      }}
      views={{}}
    />
  );
}
