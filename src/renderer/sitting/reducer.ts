// A sitting is one person's way through a worklist. This is all that any key or click can do to it.
import { sum } from 'd3';
import type { ClassExample, GivenAnswer, Label } from '../../main/api/contract';
import { historyFrom, recorded, redone, undone, type History } from '../editors/history';
import { afterSteps, isSavedByLeaving, withStep, type Step } from '../editors/steps';
import { affordable, costOf, moneyLeft } from './allowance';
import { answersOf, kindOf, nextView, type Commit, type Progress, type Setting, type Way } from './planning';
import { markFor, outcomesOf, screenKeyOf, withTiles, type Round } from './round';

export interface Sitting {
  history: History<Progress>;
  way: Way;
  /** The class of the next object. */
  pen?: string;
  /** The planted images that were confirmed, from the first. To undo that does not unsay it. */
  missed: { screen: string; example: ClassExample }[];
}

/** `seconds` are those since the last action that had any. */
type OnSingle =
  | { kind: 'step'; step: Step }
  | { kind: 'discard' }
  | { kind: 'done'; seconds: number }
  | { kind: 'give'; label: Label | null; seconds: number }
  | { kind: 'browse'; by: number; seconds: number };

type OnRound =
  | { kind: 'point' | 'mark' | 'open'; tile: number }
  | { kind: 'markAll' }
  | { kind: 'classify'; name: string; tile?: number }
  | { kind: 'confirm'; seconds: number; unseen: number[] };

export type Action =
  | OnSingle
  | OnRound
  | { kind: 'undo' | 'redo' | 'lookBack' }
  | { kind: 'pen'; name: string }
  | { kind: 'way'; way: Way };

/** What it `had` is taken up again, as far as its images still wait for it. */
export function startSitting(
  setting: Setting,
  had: Partial<Progress & Omit<Sitting, 'history'>> = {},
): Sitting {
  const { way = 'quicker', pen, missed = [], view, ...rest } = had;
  const progress = { commits: [], steps: {}, forSingly: [], head: 0, ...rest };
  const [answers, listed] = [
    answersOf(setting, progress.commits),
    new Set(setting.images.map(({ id }) => id)),
  ];
  const holds =
    view?.kind === 'round'
      ? Object.keys(view.round.guesses).every((id) => listed.has(Number(id)) && !answers.has(Number(id)))
      : view?.kind === 'single' &&
        listed.has(view.id) &&
        (!answers.has(view.id) || view.id in progress.steps);
  return {
    way,
    pen,
    missed,
    history: historyFrom({ ...progress, view: view && holds ? view : nextView(setting, progress, way) }),
  };
}

/** What the steps on an image start from. */
export function savedLabelOf(setting: Setting, { commits }: Progress, id: number): Label | null | undefined {
  const given = commits.findLast(({ answers }) => answers.some((answer) => answer.id === id));
  return (given?.answers ?? setting.images).find((one) => one.id === id)?.label;
}

export function reduce(setting: Setting, sitting: Sitting, action: Action): Sitting {
  const { history } = sitting;
  const { now } = history;
  switch (action.kind) {
    case 'undo':
      return { ...sitting, history: undone(history) };
    case 'redo':
      return { ...sitting, history: redone(history) };
    case 'pen':
      return { ...sitting, pen: action.name };
    case 'way':
      return { ...record(sitting, { ...now, view: nextView(setting, now, action.way) }), way: action.way };
    case 'lookBack': {
      const [id = setting.images[0].id] = [...answersOf(setting, now.commits).keys()].slice(-1);
      return record(sitting, { ...now, view: { kind: 'single', id } });
    }
    case 'step':
    case 'discard':
    case 'done':
    case 'give':
    case 'browse':
      return now.view.kind === 'single' ? onSingle(setting, sitting, now.view.id, action) : sitting;
    default:
      return now.view.kind === 'round' ? onRound(setting, sitting, now.view.round, action) : sitting;
  }
}

function record(sitting: Sitting, now: Progress, isOwnStep = true): Sitting {
  return { ...sitting, history: isOwnStep ? recorded(sitting.history, now) : { ...sitting.history, now } };
}

/** With as many of these answers as the money pays for. If that is not all, the sitting is over. */
function committed(setting: Setting, progress: Progress, commit: Commit, way: Way): Progress {
  const { allowance } = setting;
  const before = answersOf(setting, progress.commits);
  const answers = allowance
    ? affordable(
        allowance,
        moneyLeft(allowance, before.values()) +
          sum(commit.answers, ({ id }) => costOf(allowance, before.get(id))),
        commit.answers,
      )
    : commit.answers;
  const steps = { ...progress.steps };
  for (const { id } of answers) delete steps[id];
  const next = { ...progress, steps, commits: [...progress.commits, { ...commit, answers }] };
  return {
    ...next,
    view: answers.length < commit.answers.length ? { kind: 'end' } : nextView(setting, next, way),
  };
}

function onSingle(setting: Setting, sitting: Sitting, id: number, action: OnSingle): Sitting {
  const { now } = sitting.history;
  const [saved, steps] = [savedLabelOf(setting, now, id), now.steps[id] ?? []];
  const place = setting.images.findIndex((image) => image.id === id);
  const withSteps = (own: Step[]): Progress => ({ ...now, steps: { ...now.steps, [id]: own } });
  function answered(label: Label | null, seconds: number): Progress {
    const answers = [{ id, label, timing: { seconds } }];
    return committed(setting, { ...now, head: place + 1 }, { answers, seconds }, sitting.way);
  }
  switch (action.kind) {
    case 'step': {
      const next = withStep(steps, action.step);
      return record(sitting, withSteps(next.steps), next.isOwnStep);
    }
    case 'discard':
      return record(sitting, withSteps([]));
    case 'done':
      return record(sitting, answered(afterSteps(saved, steps).label, action.seconds));
    case 'give':
      return record(sitting, answered(action.label, action.seconds));
    case 'browse': {
      const target = setting.images[place + action.by] as { id: number } | undefined;
      if (!target) return sitting;
      const left = isSavedByLeaving(saved, steps)
        ? answered(afterSteps(saved, steps).label, action.seconds)
        : now;
      const isRefused = left !== now && id in left.steps;
      return record(sitting, isRefused ? left : { ...left, view: { kind: 'single', id: target.id } });
    }
  }
}

function onRound(setting: Setting, sitting: Sitting, round: Round, action: OnRound): Sitting {
  const screen = round.screens[round.turn];
  const show = (next: Round, isOwnStep = true): Sitting =>
    record(sitting, { ...sitting.history.now, view: { kind: 'round', round: next } }, isOwnStep);
  const marked = (tile: number, mark: string[] | undefined): Round => ({
    ...withTiles(round, (tiles) => tiles.with(tile, { ...tiles[tile], mark })),
    cursor: tile,
  });
  switch (action.kind) {
    case 'point':
      return action.tile in screen.tiles ? show({ ...round, cursor: action.tile }, false) : sitting;
    case 'mark':
      return show(marked(action.tile, screen.tiles[action.tile].mark ? undefined : []));
    case 'markAll':
      return show({
        ...withTiles(round, (tiles) => tiles.map((tile) => ({ ...tile, mark: tile.mark ?? [] }))),
        cursor: 0,
      });
    case 'open': {
      const opened = withTiles(round, (tiles) =>
        tiles.flatMap((tile, place) =>
          place === action.tile && !tile.planted
            ? tile.members.map((member) => ({ ...tile, members: [member] }))
            : tile,
        ),
      );
      return show({ ...opened, cursor: action.tile });
    }
    case 'classify': {
      const tile = action.tile ?? round.cursor;
      if (tile === undefined) return sitting;
      const next = marked(tile, markFor(screen, screen.tiles[tile], action.name));
      // Where a mark takes a part away, it waits for no class.
      const waiting = setting.hasLastLook
        ? -1
        : next.screens[round.turn].tiles.findIndex(({ mark }) => mark?.length === 0);
      return show(waiting < 0 ? next : { ...next, cursor: waiting });
    }
    case 'confirm':
      return confirmed(setting, sitting, round, action);
  }
}

function confirmed(
  setting: Setting,
  before: Sitting,
  shown: Round,
  { seconds, unseen }: { seconds: number; unseen: number[] },
): Sitting {
  const screen = shown.screens[shown.turn];
  const slipped = screen.tiles.flatMap(({ planted, mark }) =>
    planted && !mark ? { screen: screenKeyOf(screen), example: planted } : [],
  );
  const sitting = { ...before, missed: [...before.missed, ...slipped] };
  const { now } = sitting.history;
  const round = {
    ...shown,
    turn: shown.turn + 1,
    cursor: undefined,
    seconds: shown.seconds + seconds,
    unseen: [...shown.unseen, ...unseen],
  };
  if (round.turn < round.screens.length) return record(sitting, { ...now, view: { kind: 'round', round } });

  const outcomes = [...outcomesOf(round)];
  const planted = round.screens.filter(({ tiles }) => tiles.some((tile) => tile.planted)).map(screenKeyOf);
  const missed = planted.filter((key) => sitting.missed.some((miss) => miss.screen === key));
  const timing = { seconds: round.seconds / outcomes.length, isInGrid: true };
  const answers = outcomes
    .filter(([, { isOpen }]) => !isOpen)
    .map(([id, { label }], turn): GivenAnswer => ({
      id,
      label,
      timing:
        turn === 0 && planted.length > 0
          ? { ...timing, planted: planted.length, missed: missed.length }
          : timing,
    }));
  const open = outcomes.filter(([, { isOpen }]) => isOpen);
  const starts = open.map(([id, { label }]): [number, Step[]] => [
    id,
    [{ kind: 'start', label, isGuess: true }],
  ]);
  const progress = {
    ...now,
    forSingly: [...now.forSingly, ...open.map(([id]) => id)],
    steps: setting.hasLastLook ? { ...now.steps, ...Object.fromEntries(starts) } : now.steps,
  };
  const kind = kindOf(round.guesses[outcomes[0][0]], setting);
  return record(
    sitting,
    committed(setting, progress, { answers, seconds: round.seconds, kind }, sitting.way),
  );
}
