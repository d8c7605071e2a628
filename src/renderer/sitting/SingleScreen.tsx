import { Group, Kbd, Text } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { useState } from 'react';
import { describeLabel, type Label, type WorkImage } from '../../main/api/contract';
import { IconButton, onFirstClick, SmallButton } from '../components/buttons';
import { Hint, PanelTitle } from '../components/text';
import { focusLabelField } from '../editors/LabelField';
import { afterSteps, changesLabel } from '../editors/steps';
import type { EditorParts } from '../editors/task-page';
import { number } from '../format';
import { LEAST_LOOK_MS, useDesk, useKeys } from './context';
import { Framed } from './Framed';
import { LikelyClasses } from './LikelyClasses';
import { savedLabelOf, type Sitting } from './reducer';
import styles from './Sitting.module.css';

const ZOOMS = [1, 2, 4];

/** One image, in its task's editor. */
export function SingleScreen({ id, sitting: { history, pen } }: { id: number; sitting: Sitting }) {
  const { store, task, classes, mayAddClasses, assistant, images, lap } = useDesk();
  const { dispatch, setting } = store;
  const image = images.get(id) as WorkImage;
  const [saved, steps] = [savedLabelOf(setting, history.now, id), history.now.steps[id] ?? []];
  const next = setting.images.indexOf(image) + 1;
  const guess = setting.guesses.find((one) => one.id === id);
  const give = (label: Label | null): void => dispatch({ kind: 'give', label, seconds: lap() });
  // A second Enter on a grid must not finish the image that follows it.
  const [arrival] = useState(() => ({ at: performance.now(), progress: history.now }));
  function finish(): void {
    if (history.now !== arrival.progress || performance.now() - arrival.at >= LEAST_LOOK_MS)
      dispatch({ kind: 'done', seconds: lap() });
  }
  return (
    <task.Editor
      {...{ image, classes, mayAddClasses, pen, assistant }}
      upcoming={setting.images.slice(next, next + 2).map((one) => one.id)}
      working={afterSteps(saved, steps)}
      predicted={guess?.label ?? null}
      onStep={(step) => dispatch({ kind: 'step', step })}
      onPen={(name) => dispatch({ kind: 'pen', name })}
      onDiscard={changesLabel(saved, steps) ? () => dispatch({ kind: 'discard' }) : undefined}
      onDone={finish}
      onGive={give}
    >
      {(editor) => (
        <Layout
          {...{ image, saved, editor }}
          likely={guess ? [...guess.label.tags, ...guess.others] : []}
          onSkip={() => give(null)}
        />
      )}
    </task.Editor>
  );
}

interface Props {
  image: WorkImage;
  saved: Label | null | undefined;
  likely: string[];
  editor: EditorParts;
  onSkip: () => void;
}

function Layout({ image, saved, likely, editor, onSkip }: Props) {
  const {
    store: { dispatch, setting },
    isPaused,
    lap,
  } = useDesk();
  const [zoom, setZoom] = useState(1);
  const [missing, setMissing] = useState<number>();
  const nextZoom = (): void => setZoom(ZOOMS.at(ZOOMS.indexOf(zoom) + 1) ?? 1);
  const browse = (by: number) => (): void => dispatch({ kind: 'browse', by, seconds: lap() });
  useKeys(isPaused, [
    ['ArrowLeft', browse(-1)],
    ['ArrowRight', browse(1)],
    ['L', focusLabelField],
    ['X', onSkip],
    ['Z', nextZoom],
    ...editor.hotkeys,
  ]);
  return (
    <>
      <div role="group" aria-label="Image" className={styles.stage} tabIndex={zoom > 1 ? 0 : undefined}>
        <Framed
          picture={image}
          size={zoom > 1 ? 'original' : 'preview'}
          zoom={zoom}
          onSettled={(isShown) => setMissing(isShown ? undefined : image.id)}
        >
          {editor.canvas}
        </Framed>
      </div>
      <div className={styles.side}>
        <Group gap={6} wrap="nowrap">
          <PanelTitle flex={1}>Image {number(setting.images.indexOf(image) + 1)}</PanelTitle>
          <IconButton
            icon={IconChevronLeft}
            variant="default"
            label="Previous image"
            data-part
            onClick={browse(-1)}
          />
          <IconButton
            icon={IconChevronRight}
            variant="default"
            label="Next image"
            data-part
            onClick={browse(1)}
          />
        </Group>
        {missing === image.id && (
          <Text role="alert" size="sm" c="var(--mantine-color-error)">
            Its file cannot be shown. It may have been moved.
          </Text>
        )}
        {saved && <Hint>Its label is {describeLabel(saved)}.</Hint>}
        {editor.controls}
        <LikelyClasses names={likely} onChoose={editor.onClass} />
        <Group gap={6}>
          <SmallButton
            data-part
            aria-keyshortcuts="Z"
            rightSection={<Kbd size="xs">Z</Kbd>}
            onClick={nextZoom}
          >
            Zoom × {zoom}
          </SmallButton>
          <SmallButton
            data-part
            aria-keyshortcuts="X"
            rightSection={<Kbd size="xs">X</Kbd>}
            onClick={onFirstClick(onSkip)}
          >
            Cannot tell
          </SmallButton>
        </Group>
      </div>
    </>
  );
}
