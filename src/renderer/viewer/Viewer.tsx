import { Badge, CloseButton, Modal, Stack, Text } from '@mantine/core';
import { useDidUpdate, type HotkeyItem } from '@mantine/hooks';
import { IconChevronLeft, IconChevronRight, IconZoomScan } from '@tabler/icons-react';
import { useEffect, useRef, useState, type CSSProperties } from 'react';

import { About, ImageHeading } from '../details/About';
import { Actions, ClearButton } from '../details/Actions';
import { useDialogLayer } from '../dialogs/use-dialog-layer';
import { pictureUrl } from '../engine/client';
import { actionKeys } from '../explorer/shortcuts';
import type { Explorer } from '../explorer/use-explorer';
import { number } from '../format';
import { useAssistant } from '../machine/assistant';
import { Picture } from '../pictures/Picture';
import { useImages } from '../pictures/use-images';
import { JobBar } from '../shell/JobBar';
import { useWorkbench } from '../workbench/workbench';

import { FrameStrip, useFrames } from './FrameStrip';

import type { NamedItem } from '../../main/api/contract';
import { IconButton } from '../components/buttons';
import { Strip } from '../components/Card';
import { LookControls, PLAIN_LOOK, styleOf } from '../editors/LookControls';
import type { EditorParts } from '../editors/task-page';
import { UndoButton } from '../workbench/undo';
import { useWorkingLabel } from './use-working-label';
import styles from './Viewer.module.css';

/** One image at a time, as large as the window allows. */
export function Viewer({ explorer }: { explorer: Explorer }) {
  const { isOnTop } = useDialogLayer(explorer.viewer !== null);
  return (
    <Modal.Root
      opened={explorer.viewer !== null}
      onClose={() => explorer.setViewer(null)}
      closeOnEscape={isOnTop}
      fullScreen
      transitionProps={{ duration: 0 }}
    >
      <Modal.Content aria-label="Viewer" style={{ overflow: 'hidden' }}>
        <Editing explorer={explorer} isOnTop={isOnTop} />
      </Modal.Content>
    </Modal.Root>
  );
}

interface Props {
  explorer: Explorer;
  isOnTop: boolean;
}

function Editing({ explorer, isOnTop }: Props) {
  const { status, task, classes } = useWorkbench();
  const {
    shown,
    selection: { cursor, cell },
  } = explorer;
  const around = shown.subarray(Math.max(0, cell - 2), cell + 4);
  const imageOf = useImages(around);
  const [image, next] = [imageOf(cursor), imageOf(shown[cell + 1])];
  const ahead = status.hasImages && next && pictureUrl(status, next, 'preview');
  useEffect(() => void (ahead && (new Image().src = ahead)), [ahead]);
  const [assistant, upcoming] = [useAssistant(), [...shown.subarray(cell + 1, cell + 3)]];
  const { editing, ...steps } = useWorkingLabel(explorer, around);
  return (
    <task.Editor
      {...{ image, classes, assistant, upcoming, ...editing }}
      mayAddClasses
      onGive={explorer.give}
    >
      {(editor) => <Screen {...{ explorer, isOnTop, image, editor, ...steps }} />}
    </task.Editor>
  );
}

interface ScreenProps extends Props, Omit<ReturnType<typeof useWorkingLabel>, 'editing'> {
  image?: NamedItem;
  editor: EditorParts;
}

function Screen({ explorer, isOnTop, image, editor, undoStep, redoStep }: ScreenProps) {
  const { status, items } = useWorkbench();
  const { shown, selection, viewer } = explorer;
  const { cursor, cell } = selection;
  const isLast = cell === shown.length - 1;
  const [actualSize, setActualSize] = useState(false);
  const [look, setLook] = useState(PLAIN_LOOK);
  const root = useRef<HTMLDivElement>(null);
  // The button that opened a preview may be gone after it, and the keys would be too.
  useDidUpdate(() => void (isOnTop && root.current?.focus()), [isOnTop]);
  // So may a part of a label that is deleted, and the next key does not wait for the next frame.
  useDidUpdate(() => void (isOnTop && document.activeElement === document.body && root.current?.focus()));

  const goToCell = (target: number): void =>
    explorer.select(Math.max(0, Math.min(shown.length - 1, target)), 'only');
  const clip = useFrames(image, explorer);
  const onKeyDown = actionKeys(explorer, [
    ['ArrowLeft', () => goToCell(cell - 1)],
    ['ArrowRight', () => goToCell(cell + 1)],
    [',', () => clip.goTo(clip.place - 1)],
    ['.', () => clip.goTo(clip.place + 1)],
    ['Home', () => goToCell(0)],
    ['End', () => goToCell(Infinity)],
    ['Z', () => setActualSize(!actualSize)],
    ...['mod+Z'].map(beforeProject(undoStep)),
    ...['mod+shift+Z', 'mod+Y'].map(beforeProject(redoStep)),
    ...editor.hotkeys,
  ]);

  return (
    <div ref={root} className={styles.viewer} tabIndex={-1} data-autofocus onKeyDown={onKeyDown}>
      <Strip line="borderBottom" gap="xs" px="md" wrap="nowrap">
        <IconButton
          icon={IconChevronLeft}
          variant="default"
          label="Previous image"
          disabled={cell === 0}
          onClick={() => goToCell(cell - 1)}
        />
        <IconButton
          icon={IconChevronRight}
          variant="default"
          label="Next image"
          disabled={isLast}
          onClick={() => goToCell(cell + 1)}
        />
        <Text role="status" size="sm" flex={1} truncate>
          <b>
            {number(cell + 1)} of {number(shown.length)}
          </b>{' '}
          · {viewer === 'labeling' ? `${number(status.labeled)} labeled so far` : image?.name}
        </Text>
        {isLast && (
          <Badge variant="default" tt="none" flex="none">
            The last of this list
          </Badge>
        )}
        <IconButton
          icon={IconZoomScan}
          variant={actualSize ? 'light' : 'subtle'}
          color="gray"
          label="Actual size"
          tip="Actual size (Z)"
          aria-pressed={actualSize}
          disabled={!status.hasImages}
          onClick={() => setActualSize(!actualSize)}
        />
        <LookControls look={look} onChange={setLook} />
        <UndoButton step={undoStep} />
        <CloseButton aria-label="Close the viewer" onClick={() => explorer.setViewer(null)} />
      </Strip>
      <div role="group" aria-label="Image" className={styles.stage} tabIndex={actualSize ? 0 : undefined}>
        {image && (
          <div className={styles.picture} style={{ ...sizeOf(image, actualSize), ...styleOf(look) }}>
            <Picture
              image={image}
              size={actualSize ? 'original' : 'preview'}
              region={items.pickOf(cursor)?.region}
            />
            {status.hasImages && editor.canvas}
          </div>
        )}
      </div>
      <Stack className={styles.side} gap="sm">
        <ImageHeading id={cursor} image={image} />
        <Stack gap={8}>{editor.controls}</Stack>
        <Actions explorer={explorer} />
        <ClearButton explorer={explorer} />
        {image && <About image={image} explorer={explorer} />}
      </Stack>
      <div>
        {/* A click can take its own button away. */}
        <div onClick={() => root.current?.focus()}>
          <FrameStrip {...clip} onBack={explorer.comeBack} />
        </div>
        <JobBar />
      </div>
    </div>
  );
}

/** The key is the project's only if the image has no such step, and is not still held from the last one. */
const beforeProject =
  (step: (() => void) | undefined) =>
  (key: string): HotkeyItem => [
    key,
    (event) => {
      if (step ?? event.repeat) event.stopPropagation();
      step?.();
    },
  ];

/** Just the picture's, so that an editor's canvas lies exactly on it. A row of features has none. */
function sizeOf({ width, height }: NamedItem, isActual: boolean): CSSProperties {
  if (width === 0) return { width: '100%', height: '100%' };
  return {
    width: isActual ? width : `min(100cqw, ${(100 * width) / height}cqh)`,
    aspectRatio: width / height,
  };
}
