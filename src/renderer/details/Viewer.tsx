import { ActionIcon, Button, CloseButton, Kbd, Modal, SimpleGrid, Stack, Text, Tooltip } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { IconChevronLeft, IconChevronRight, IconZoomScan } from '@tabler/icons-react';
import { useEffect, useRef, useState } from 'react';
import type { LabelClass } from '../../main/api/contract';
import { JobBar } from '../components/JobBar';
import { Picture } from '../components/Picture';
import { useDialogLayer } from '../components/use-dialog-layer';
import { pictureUrl } from '../engine/client';
import { actionKeys } from '../explorer/shortcuts';
import { UndoButton } from '../explorer/UndoButton';
import type { Explorer } from '../explorer/use-explorer';
import { useImages } from '../explorer/use-images';
import { useWorkbench } from '../explorer/workbench';
import { number } from '../format';
import { About, Heading } from './About';
import { Actions } from './Actions';
import { ClearButton } from './ClearButton';
import { LabelField } from './LabelField';
import styles from './Viewer.module.css';

/** One image at a time, as large as the window allows. */
export function Viewer({ explorer }: { explorer: Explorer }) {
  const close = (): void => explorer.setViewer(null);
  const { isOnTop } = useDialogLayer(explorer.viewer !== null);
  return (
    <Modal.Root
      opened={explorer.viewer !== null}
      onClose={close}
      closeOnEscape={isOnTop}
      fullScreen
      transitionProps={{ duration: 0 }}
    >
      <Modal.Content aria-label="Viewer" style={{ overflow: 'hidden' }}>
        <Contents explorer={explorer} isOnTop={isOnTop} onClose={close} />
      </Modal.Content>
    </Modal.Root>
  );
}

function Contents({
  explorer,
  isOnTop,
  onClose,
}: {
  explorer: Explorer;
  isOnTop: boolean;
  onClose: () => void;
}) {
  const { status, classes } = useWorkbench();
  const {
    shown,
    selection: { cursor, cell },
    viewer,
  } = explorer;
  const [actualSize, setActualSize] = useState(false);
  const imageOf = useImages(shown.subarray(Math.max(0, cell - 2), cell + 4));
  const [image, next] = [imageOf(cursor), imageOf(shown[cell + 1])];
  const ahead = status.hasImages && next && pictureUrl(status, next, 'preview');
  useEffect(() => void (ahead && (new Image().src = ahead)), [ahead]);
  // The button that opened a preview may be gone after it, and the keys would be too.
  const root = useRef<HTMLDivElement>(null);
  useDidUpdate(() => void (isOnTop && root.current?.focus()), [isOnTop]);

  const goToCell = (target: number): void =>
    explorer.select(Math.max(0, Math.min(shown.length - 1, target)), 'only');
  function give(name: string): void {
    explorer.label(name);
    explorer.moveOn();
  }
  const onKeyDown = actionKeys(explorer, [
    ['ArrowLeft', () => goToCell(cell - 1)],
    ['ArrowRight', () => goToCell(cell + 1)],
    ['Home', () => goToCell(0)],
    ['End', () => goToCell(Infinity)],
    ['Z', () => setActualSize(!actualSize)],
    ...withDigits(classes).map(({ name, digit }): [string, () => void] => [digit, () => give(name)]),
  ]);

  return (
    <div ref={root} className={styles.viewer} tabIndex={-1} data-autofocus onKeyDown={onKeyDown}>
      <div className={styles.header}>
        <ActionIcon variant="default" aria-label="Previous image" onClick={() => goToCell(cell - 1)}>
          <IconChevronLeft size={16} />
        </ActionIcon>
        <ActionIcon variant="default" aria-label="Next image" onClick={() => goToCell(cell + 1)}>
          <IconChevronRight size={16} />
        </ActionIcon>
        <Text role="status" size="sm" flex={1} truncate>
          <b>
            {number(cell + 1)} of {number(shown.length)}
          </b>{' '}
          · {viewer === 'labeling' ? `${number(status.labeled)} labeled so far` : image?.path}
        </Text>
        <Tooltip label="Actual size (Z)">
          <ActionIcon
            variant={actualSize ? 'light' : 'subtle'}
            color="gray"
            aria-label="Actual size"
            aria-pressed={actualSize}
            disabled={!status.hasImages}
            onClick={() => setActualSize(!actualSize)}
          >
            <IconZoomScan size={18} />
          </ActionIcon>
        </Tooltip>
        <UndoButton />
        <CloseButton aria-label="Close the viewer" onClick={onClose} />
      </div>
      <div
        role="group"
        aria-label="Image"
        className={styles.stage}
        tabIndex={actualSize ? 0 : undefined}
        data-actual={actualSize || undefined}
      >
        {image && <Picture status={status} image={image} size={actualSize ? 'original' : 'preview'} />}
      </div>
      <Stack className={styles.side} gap="sm">
        <Heading id={cursor} image={image} />
        {viewer === 'labeling' && (
          <Text size="sm" c="dimmed">
            Press a class’s digit, or <Kbd size="xs">L</Kbd> to type one. <Kbd size="xs">→</Kbd> skips. Each
            label is saved at once.
          </Text>
        )}
        <ClassButtons id={cursor} onChoose={give} />
        <LabelField explorer={explorer} stays={classes.some(({ digit }) => digit === null)} />
        <Actions explorer={explorer} />
        <ClearButton explorer={explorer} />
        {image && <About image={image} explorer={explorer} />}
      </Stack>
      <div className={styles.footer}>
        <JobBar />
      </div>
    </div>
  );
}

/** As on the keyboard, 0 is last. */
function withDigits(classes: LabelClass[]): (LabelClass & { digit: string })[] {
  return classes
    .flatMap(({ digit, ...rest }) => (digit === null ? [] : { ...rest, digit }))
    .sort((a, b) => (Number(a.digit) || 10) - (Number(b.digit) || 10));
}

function ClassButtons({ id, onChoose }: { id: number; onChoose: (name: string) => void }) {
  const { items, classes } = useWorkbench();
  const inKeyOrder = withDigits(classes);
  if (inKeyOrder.length === 0) return null;
  return (
    <SimpleGrid role="group" aria-label="Give a class" cols={2} spacing={4} verticalSpacing={4}>
      {inKeyOrder.map(({ name, digit, description }) => (
        <Button
          key={name}
          size="xs"
          px={6}
          fw={500}
          justify="flex-start"
          variant={items.labelOf(id) === name ? 'filled' : 'default'}
          title={description ? `${name}: ${description}` : name}
          leftSection={<Kbd size="xs">{digit}</Kbd>}
          onClick={() => onChoose(name)}
        >
          {name}
        </Button>
      ))}
    </SimpleGrid>
  );
}
