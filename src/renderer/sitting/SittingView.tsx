import { Alert, Center, Group, NativeSelect, Progress, Stack, Text, Title } from '@mantine/core';
import { useViewportSize } from '@mantine/hooks';
import { IconArrowBackUp, IconArrowForwardUp } from '@tabler/icons-react';
import { index, sum } from 'd3';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { classesOf, describeMisses, type LabelClass } from '../../main/api/contract';
import { IconButton, SmallButton } from '../components/buttons';
import { Strip } from '../components/Card';
import { Hint } from '../components/text';
import { nextColour } from '../editors/class-colours';
import { LookControls, PLAIN_LOOK, styleOf } from '../editors/LookControls';
import { countObjects, images as countImages, number } from '../format';
import { useObserved } from '../observable';
import { moneyLeft } from './allowance';
import { DeskContext, useKeys, type Desk } from './context';
import { GridScreen } from './GridScreen';
import { answersOf, type Commit, type Way } from './planning';
import { usePreloading } from './preloading';
import { screenKeyOf } from './round';
import { SingleScreen } from './SingleScreen';
import styles from './Sitting.module.css';
import { useStopwatch } from './stopwatch';

const WAYS: Record<Way, string> = { quicker: 'Whichever is quicker', grid: 'In grids', singly: 'One by one' };
/** About how many pixels of the window are not the grid's. */
const CHROME = { side: 300, top: 100 };

interface Props extends Omit<Desk, 'images' | 'lap'> {
  title: string;
  /** The host's own buttons, at the top and on the last screen. */
  tools: ReactNode;
  ending: ReactNode;
  /** Why answers are not being kept, and what to do about it. */
  explain: (failure: unknown) => string;
}

/** Labels a worklist. It knows its host through its props alone, so it runs in the window and in a package. */
export function SittingView({ title, tools, ending, explain, classes: offered, ...host }: Props) {
  const { store, isPaused } = host;
  const { dispatch, setting } = store;
  const [sitting, failure] = [useObserved(store.sitting), useObserved(store.failure)];
  const { past, now, future } = sitting.history;
  const { view, commits } = now;
  const answers = answersOf(setting, commits);
  const [images] = useState(() => index(setting.images, ({ id }) => id));
  const classes = withNewClasses(offered, commits);
  const desk = { ...host, classes, images, lap: useStopwatch(isPaused) };
  usePreloading(desk, sitting);

  const [look, setLook] = useState(PLAIN_LOOK);
  const { width, height } = useViewportSize();
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => void (isPaused || root.current?.focus()), [isPaused]);
  const [undo, redo] = [() => dispatch({ kind: 'undo' }), () => dispatch({ kind: 'redo' })];
  useKeys(isPaused, [
    ['mod+Z', undo],
    ['mod+shift+Z', redo],
    ['mod+Y', redo],
  ]);

  const { allowance } = setting;
  const timings = commits.flatMap((commit) => commit.answers.at(0)?.timing ?? []);
  const plants = {
    planted: sum(timings, ({ planted }) => planted),
    missed: sum(timings, ({ missed }) => missed),
  };
  const before = past.at(-1)?.view;
  const lastScreen = before?.kind === 'round' && screenKeyOf(before.round.screens[before.round.turn]);
  const screen = view.kind === 'round' && screenKeyOf(view.round.screens[view.round.turn]);
  const slip = lastScreen === screen ? undefined : sitting.missed.find((miss) => miss.screen === lastScreen);
  return (
    <DeskContext value={desk}>
      <div
        ref={root}
        role="region"
        aria-label={title}
        className={styles.sitting}
        style={styleOf(look)}
        tabIndex={-1}
      >
        <Strip line="borderBottom" className={styles.across} h={48} gap="sm" px="md" wrap="nowrap">
          <Text size="sm" fw={600} flex="none" maw="30%" truncate>
            {title}
          </Text>
          <Progress
            aria-label="Labeled"
            w={90}
            flex="none"
            transitionDuration={0}
            value={(100 * answers.size) / (images.size || 1)}
          />
          <Text role="status" size="sm" flex={1} truncate>
            {number(answers.size)} of {number(images.size)}
            {allowance &&
              ` · money for ${countObjects(Math.max(0, Math.floor((moneyLeft(allowance, answers.values()) - allowance.perImage) / allowance.perBox)))} more`}
            {slip && (
              <Text span inherit fw={600} c="var(--mantine-color-error)">
                {' '}
                · A planted {slip.example.class} got through. Its label is untouched.
              </Text>
            )}
          </Text>
          {setting.guesses.length > 0 && (
            <NativeSelect
              aria-label="How to label"
              size="xs"
              data={Object.entries(WAYS).map(([value, label]) => ({ value, label }))}
              value={sitting.way}
              onChange={({ target }) => {
                dispatch({ kind: 'way', way: target.value as Way });
                root.current?.focus();
              }}
            />
          )}
          <LookControls look={look} onChange={setLook} />
          <IconButton
            icon={IconArrowBackUp}
            label="Undo"
            tip="Undo (Ctrl Z)"
            data-part
            disabled={past.length === 0}
            onClick={undo}
          />
          <IconButton
            icon={IconArrowForwardUp}
            label="Redo"
            tip="Redo (Ctrl Shift Z)"
            data-part
            disabled={future.length === 0}
            onClick={redo}
          />
          {tools}
        </Strip>
        <div className={styles.across}>
          {failure && (
            <Alert color="red" radius={0} py="xs">
              <Group justify="space-between" wrap="nowrap">
                {explain(failure.cause)}
                <SmallButton flex="none" onClick={() => void store.keep()}>
                  Try again
                </SmallButton>
              </Group>
            </Alert>
          )}
        </div>
        {view.kind === 'round' && (
          <GridScreen round={view.round} ratio={(width - CHROME.side) / (height - CHROME.top)} />
        )}
        {view.kind === 'single' && <SingleScreen id={view.id} sitting={sitting} />}
        {view.kind === 'end' && (
          <Center className={styles.across} bg="var(--canvas)" p="xl">
            <Stack align="center" gap="sm" maw={440} ta="center">
              <Title order={2} size="h4">
                {answers.size < images.size ? 'The money is spent' : 'All done'}
              </Title>
              <Hint>
                {countImages(answers.size)} of {number(images.size)} {answers.size === 1 ? 'has' : 'have'} an
                answer.
                {answers.size < images.size && ' The order does not pay for more, so please stop here.'}
                {plants.planted > 0 && ` In this sitting, ${describeMisses(plants)}.`}
              </Hint>
              {ending}
              {images.size > 0 && (
                <SmallButton onClick={() => dispatch({ kind: 'lookBack' })}>
                  Look through the answers
                </SmallButton>
              )}
            </Stack>
          </Center>
        )}
      </div>
    </DeskContext>
  );
}

/** With those that were typed here, and that the host does not offer yet. */
function withNewClasses(offered: LabelClass[], commits: Commit[]): LabelClass[] {
  const names = new Set(
    commits.flatMap(({ answers }) => answers.flatMap(({ label }) => (label ? classesOf(label) : []))),
  );
  for (const { name } of offered) names.delete(name);
  const added = [...names].map((name, turn) => ({
    name,
    colour: nextColour(offered) + turn,
    digit: null,
    description: '',
    labels: 0,
    aliases: [],
  }));
  return added.length > 0 ? [...offered, ...added] : offered;
}
