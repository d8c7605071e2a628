import { ActionIcon, CloseButton, Kbd, Modal, Stack, Text, Tooltip } from '@mantine/core';
import { useDidUpdate, type HotkeyItem } from '@mantine/hooks';
import { IconChevronLeft, IconChevronRight, IconZoomScan } from '@tabler/icons-react';
import { useEffect, useRef, useState, type KeyboardEvent } from 'react';
import { BoxCanvas } from '../boxes/BoxCanvas';
import { Picture } from '../components/Picture';
import { useDialogLayer } from '../dialogs/use-dialog-layer';
import { pictureUrl } from '../engine/client';
import { actionKeys } from '../explorer/shortcuts';
import { UndoButton } from '../explorer/UndoButton';
import type { Explorer } from '../explorer/use-explorer';
import { useImages } from '../explorer/use-images';
import { useWorkbench } from '../explorer/workbench';
import { number } from '../format';
import { JobBar } from '../shell/JobBar';
import { About, Heading } from './About';
import { Actions } from './Actions';
import { AnnotatingPanel } from './AnnotatingPanel';
import { withDigits, ClassButtons } from './ClassButtons';
import { ClearButton } from './ClearButton';
import { FrameStrip } from './FrameStrip';
import { LabelField } from './LabelField';
import { useAnnotating } from './use-annotating';
import { useFrames } from './use-frames';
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
  const { status, task, items, classes } = useWorkbench();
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
  const clip = useFrames(image, explorer);
  const annotating = useAnnotating(cursor);
  // A box that is deleted takes the focus with it.
  useDidUpdate(
    () =>
      void (
        annotating.chosen === undefined &&
        document.activeElement === document.body &&
        root.current?.focus()
      ),
    [annotating.chosen, cursor],
  );

  function give(name: string): void {
    if (!task.isSingle) return annotating.pick(name);
    explorer.label(name);
    explorer.moveOn();
  }

  /** For a button that its own click takes away. */
  function keepingKeys<Args extends unknown[]>(action: (...args: Args) => void) {
    return (...args: Args): void => {
      action(...args);
      root.current?.focus();
    };
  }

  function finish(): void {
    annotating.save();
    explorer.moveOn();
  }

  const annotatingKeys: HotkeyItem[] = [
    ['N', () => task.hasBoxes && annotating.addBox()],
    ['Delete', annotating.removeBox],
    ['Backspace', annotating.removeBox],
  ];
  const onKey = actionKeys(explorer, [
    ...annotatingKeys,
    ['ArrowLeft', () => goToCell(cell - 1)],
    ['ArrowRight', () => goToCell(cell + 1)],
    [',', () => clip.goTo(clip.place - 1)],
    ['.', () => clip.goTo(clip.place + 1)],
    ['Home', () => goToCell(0)],
    ['End', () => goToCell(Infinity)],
    ['Z', () => setActualSize(!actualSize)],
    ...withDigits(classes).map(({ name, digit }): [string, () => void] => [digit, () => give(name)]),
  ]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    // On any control but a box, Enter is that control's.
    const isFree = event.target === root.current || (event.target as Element).matches('[data-place]');
    if (event.key !== 'Enter' || task.isSingle || !isFree) return onKey(event);
    event.preventDefault();
    finish();
  }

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
          · {viewer === 'labeling' ? `${number(status.labeled)} labeled so far` : image?.name}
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
        {image &&
          (task.hasBoxes && status.hasImages ? (
            <BoxCanvas {...{ image, annotating, actualSize }} region={items.pickOf(cursor)?.region} />
          ) : (
            <Picture status={status} image={image} size={actualSize ? 'original' : 'preview'} />
          ))}
      </div>
      <Stack className={styles.side} gap="sm">
        <Heading id={cursor} image={image} />
        {viewer === 'labeling' && task.isSingle && (
          <Text size="sm" c="dimmed">
            Press a class’s digit, or <Kbd size="xs">L</Kbd> to type one. <Kbd size="xs">→</Kbd> skips. Each
            label is saved at once.
          </Text>
        )}
        <ClassButtons
          marked={
            task.isSingle
              ? items.classesOf(cursor)
              : task.hasBoxes
                ? [annotating.contents.objects[annotating.chosen ?? NaN]?.class ?? annotating.pen]
                : annotating.contents.tags
          }
          onChoose={(name) => {
            give(name);
            if (!task.isSingle) root.current?.focus();
          }}
        />
        <LabelField onChoose={give} stays={task.isSingle && classes.some(({ digit }) => digit === null)} />
        {!task.isSingle && <AnnotatingPanel annotating={annotating} onDone={finish} />}
        <Actions explorer={explorer} />
        <ClearButton explorer={explorer} />
        {image && <About image={image} explorer={explorer} />}
      </Stack>
      <div className={styles.footer}>
        <FrameStrip
          {...clip}
          goTo={keepingKeys(clip.goTo)}
          onBack={explorer.comeBack && keepingKeys(explorer.comeBack)}
        />
        <JobBar />
      </div>
    </div>
  );
}
