import { Button, Group, Kbd } from '@mantine/core';
import type { HotkeyItem } from '@mantine/hooks';
import { sort } from 'd3';
import { useEffect, useState } from 'react';
import { onFirstClick, SmallButton } from '../components/buttons';
import { Hint, PanelTitle, SmallPrint } from '../components/text';
import { ClassButtons, digitKeys } from '../editors/ClassButtons';
import { doneKey } from '../editors/finishing';
import { focusLabelField, LABEL_FIELD, LabelField } from '../editors/LabelField';
import { number } from '../format';
import { LEAST_LOOK_MS, useDesk, useKeys } from './context';
import { Examples } from './Framed';
import { cellsFor, GridTile, Mosaic, shotsOf, type Shot } from './GridTile';
import { outcomesOf, screenKeyOf, type Round, type Tile } from './round';
import styles from './Sitting.module.css';

/** A few tiles need not fill the screen. */
const FEWEST_CELLS = 6;

/** Whether the person can have seen all of a screen's pictures, and which of them would not load. */
function useSeen(screen: string, shots: Shot[]) {
  // The map is changed in place, or the screen would be drawn again for each picture.
  const fresh = () => ({ screen, settled: new Map<string, boolean>(), isLoaded: false, isSeen: false });
  const [state, setState] = useState(fresh);
  if (state.screen !== screen) setState(fresh());
  const { settled, isLoaded } = state;
  useEffect(() => {
    const note = (): void => setState((now) => (now.settled === settled ? { ...now, isSeen: true } : now));
    const timer = isLoaded ? setTimeout(note, LEAST_LOOK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isLoaded, settled]);
  return {
    ...state,
    unseen: () => shots.flatMap(({ key, id }) => (settled.get(key) || id === undefined ? [] : id)),
    onSettled: ({ key }: Shot, isShown: boolean): void => {
      settled.set(key, isShown);
      if (shots.every((shot) => settled.has(shot.key))) setState((now) => ({ ...now, isLoaded: true }));
    },
  };
}

/** The screen of a round whose turn it is. `ratio` is the width of its place over the height. */
export function GridScreen({ round, ratio }: { round: Round; ratio: number }) {
  const { store, task, classes, mayAddClasses, images, isPaused, lap } = useDesk();
  const [{ dispatch, setting }, { cursor, screens, turn }] = [store, round];
  const { class: name, tiles } = screens[turn];
  const shots = tiles.map((tile) => shotsOf(tile, round, images));
  const screen = screenKeyOf(screens[turn]);
  const { isLoaded, isSeen, unseen, onSettled } = useSeen(screen, shots.flat());
  const [isEnlarged, setEnlarged] = useState(false);

  const { parts, lastLook } = task.grid;
  const words = name === undefined && lastLook ? lastLook : { ...parts(name ?? ''), takesClasses: true };
  const outcomes = name === undefined ? outcomesOf(round) : undefined;
  const labelAt = (place: number) => outcomes?.get(tiles[place].members[0].id)?.label;
  const { columns, style } = cellsFor(Math.max(FEWEST_CELLS, tiles.length), ratio);

  const classify = (given: string): void =>
    void (words.takesClasses && dispatch({ kind: 'classify', name: given }));
  function confirm(): void {
    if (isEnlarged) setEnlarged(false);
    else if (isSeen) dispatch({ kind: 'confirm', seconds: lap(), unseen: unseen() });
  }
  function enlarge(): void {
    dispatch({ kind: 'point', tile: cursor ?? 0 });
    setEnlarged(!isEnlarged);
  }
  const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  useKeys(isPaused, [
    ...Object.entries(moves).map(([key, by]): HotkeyItem => [
      key,
      () => dispatch({ kind: 'point', tile: cursor === undefined ? 0 : cursor + by }),
    ]),
    ...digitKeys(classes, classify),
    doneKey(confirm),
    ['L', focusLabelField],
    ['O', () => cursor !== undefined && dispatch({ kind: 'open', tile: cursor })],
    ['Z', enlarge],
    ['Escape', () => setEnlarged(false)],
  ]);

  const { others, mark = [] }: Pick<Tile, 'others' | 'mark'> =
    cursor === undefined ? { others: [] } : tiles[cursor];
  const likeliestFirst = sort(classes, (one) =>
    others.includes(one.name) ? others.indexOf(one.name) : Infinity,
  );
  const unmarked = tiles.filter((tile) => !tile.mark).length;
  const description = classes.find((one) => one.name === name)?.description;
  return (
    <>
      <div className={styles.stage}>
        <div
          role="group"
          aria-label={words.question}
          aria-busy={!isLoaded}
          className={styles.grid}
          style={style}
        >
          {tiles.map((tile, place) => (
            <GridTile
              key={`${screen} ${shots[place][0].key}`}
              {...{ tile, place, cursor, onSettled }}
              shots={shots[place]}
              label={labelAt(place)}
              bareMark={words.bareMark}
              takesClasses={words.takesClasses}
            />
          ))}
        </div>
        {isEnlarged && cursor !== undefined && (
          <button
            type="button"
            aria-label="Back to the grid"
            className={styles.enlarged}
            onClick={() => setEnlarged(false)}
          >
            <Mosaic shots={shots[cursor]} label={labelAt(cursor)} isLarge />
          </button>
        )}
      </div>
      <div className={styles.side}>
        <PanelTitle>{words.question}</PanelTitle>
        {description && <Hint>{description}</Hint>}
        <Examples
          label={`Examples of ${name}`}
          examples={setting.examples.filter((example) => example.class === name)}
        />
        <SmallPrint>
          {words.advice} The arrows and <Kbd size="xs">Space</Kbd> mark too.
          {screens.length > 1 &&
            ` This is screen ${turn + 1} of ${screens.length}, and the last one saves them all.`}
        </SmallPrint>
        <Group gap={6}>
          <SmallButton
            data-part
            aria-keyshortcuts="Z"
            rightSection={<Kbd size="xs">Z</Kbd>}
            onClick={enlarge}
          >
            Enlarge
          </SmallButton>
          <SmallButton data-part onClick={() => dispatch({ kind: 'markAll' })}>
            Mark all
          </SmallButton>
        </Group>
        {words.takesClasses && (
          <>
            <LabelField
              id={LABEL_FIELD}
              title="Type its class (L)"
              classes={likeliestFirst}
              mayAdd={mayAddClasses}
              onChoose={classify}
            />
            <ClassButtons toggles classes={classes} marked={mark} onChoose={classify} />
          </>
        )}
        <Button
          className={styles.main}
          data-part
          aria-keyshortcuts="Enter"
          aria-disabled={!isSeen}
          rightSection={<Kbd size="xs">Enter</Kbd>}
          onClick={onFirstClick(confirm)}
        >
          {unmarked === tiles.length
            ? `Confirm all ${number(unmarked)}`
            : `Confirm ${number(unmarked)} others`}
        </Button>
      </div>
    </>
  );
}
