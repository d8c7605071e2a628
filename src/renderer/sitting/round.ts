// Some images whose guesses are confirmed together: the parts of one class at a time, and then perhaps each as a whole.
import { groups, rollup, sort } from 'd3';
import {
  isOutlined,
  type ClassExample,
  type Guess,
  type Label,
  type LabeledObject,
} from '../../main/api/contract';
import { toggled } from '../editors/steps';

export const SCREENFUL = 24;
/** More frames than this would be too small to check in one tile. */
const MOST_FRAMES = 9;
const PLANTING = { chance: 0.25, fewestTiles: 8 };

/** A tag or an object of an image's guess, by its place among `partsOf`. Without one, it is the whole image. */
export interface Member {
  id: number;
  part?: number;
}

export interface Tile {
  /** Several are frames of a burst. A planted tile has none. */
  members: Member[];
  planted?: ClassExample;
  /** The classes that it is likeliest to have instead. */
  others: string[];
  /** It is an exception, and has been given these classes. */
  mark?: string[];
}

export interface Screen {
  /** Undefined for the last look. */
  class?: string;
  tiles: Tile[];
}

export interface Round {
  /** By image. */
  guesses: Record<number, Label>;
  screens: Screen[];
  /** Which of them shows. */
  turn: number;
  cursor?: number;
  /** What the screens before it took. */
  seconds: number;
  /** The images whose pictures did not load. */
  unseen: number[];
}

export function partsOf({ tags, objects }: Label): { class: string; object?: LabeledObject }[] {
  return [
    ...tags.map((name) => ({ class: name })),
    ...objects.map((object) => ({ class: object.class, object })),
  ];
}

export function chunksOf<Value>(values: Value[], size: number): Value[][] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, turn) =>
    values.slice(turn * size, (turn + 1) * size),
  );
}

interface Setting {
  examples: ClassExample[];
  random: () => number;
  /** Without one, the round is only the first screen of a single class. */
  hasLastLook: boolean;
}

export function roundOf(guesses: Guess[], setting: Setting): Round {
  const parts = sort(guesses, ({ sureness }) => -sureness).flatMap((guess) =>
    partsOf(guess.label).map((own, part) => ({ ...own, guess, part })),
  );
  const screens = groups(parts, (part) => part.class).flatMap(([name, own]): Screen[] => {
    // The objects of a burst need not be the same ones.
    const left = groups(own, (part) => (part.object ? part : part.guess.burst)).flatMap(([, frames]) =>
      chunksOf(frames, MOST_FRAMES),
    );
    const ofClass: Screen[] = [];
    do {
      const planted = left.length >= PLANTING.fewestTiles ? plantAmong(name, left[0][0], setting) : undefined;
      const tiles = sort(
        left.splice(0, SCREENFUL - Number(Boolean(planted))),
        ([{ guess }]) => guess.place,
      ).map((frames): Tile => ({
        members: frames.map(({ guess, part }) => ({ id: guess.id, part })),
        others: frames[0].guess.others.filter((other) => other !== name),
      }));
      if (planted) tiles.splice(Math.floor(setting.random() * tiles.length), 0, planted);
      ofClass.push({ class: name, tiles });
    } while (setting.hasLastLook && left.length > 0);
    return ofClass;
  });
  const wholes = sort(guesses, ({ place }) => place).map(({ id, others }): Tile => ({
    members: [{ id }],
    others,
  }));
  if (setting.hasLastLook) screens.push(...chunksOf(wholes, SCREENFUL).map((tiles) => ({ tiles })));

  const shown = new Set(
    screens.flatMap(({ tiles }) => tiles.flatMap(({ members }) => members.map(({ id }) => id))),
  );
  const labels = guesses.flatMap(({ id, label }) => (shown.has(id) ? [[id, label] as const] : []));
  return { guesses: Object.fromEntries(labels), screens, turn: 0, seconds: 0, unseen: [] };
}

/** Now and then, a known image that lacks the class. It is of one that is easily taken for it, like a real mistake. */
function plantAmong(
  name: string,
  { guess, object }: { guess: Guess; object?: LabeledObject },
  { examples, random }: Setting,
): Tile | undefined {
  // An example has no mask drawn on it, and would stand out.
  if (random() >= PLANTING.chance || (object && isOutlined(object))) return undefined;
  const lacksIt = (example: ClassExample): boolean =>
    example.shows !== undefined && Boolean(example.crop) === Boolean(object) && !example.shows.includes(name);
  const usable = examples.filter(lacksIt);
  const alike = usable.filter((example) => guess.others.slice(0, 2).includes(example.class));
  const among = alike.length > 0 ? alike : usable;
  const planted = among.at(Math.floor(random() * among.length));
  return planted && { members: [], planted, others: [...new Set([planted.class, ...guess.others])] };
}

/** It stays the same when tiles are marked or opened. */
export function screenKeyOf({ class: name, tiles }: Screen): string {
  const members = tiles.flatMap((tile) => tile.members.map(({ id, part }) => [id, part]));
  return JSON.stringify([name, members.at(0), members.length]);
}

export function withTiles(round: Round, change: (tiles: Tile[]) => Tile[]): Round {
  const screen = round.screens[round.turn];
  return { ...round, screens: round.screens.with(round.turn, { ...screen, tiles: change(screen.tiles) }) };
}

/** The mark of a tile that is given this class. The screen's own class is no exception. */
export function markFor({ class: own }: Screen, { mark = [] }: Tile, name: string): string[] | undefined {
  if (own !== undefined) return name === own ? undefined : [name];
  const names = toggled(mark, name);
  return names.length > 0 ? names : undefined;
}

/** By image: its label after the marks so far, and whether it has to be finished singly. */
export function outcomesOf({
  guesses,
  screens,
  unseen,
}: Round): Map<number, { label: Label; isOpen: boolean }> {
  const marks = rollup(
    screens.flatMap(({ tiles }) =>
      tiles.flatMap(({ members, mark }) => members.map((member) => ({ ...member, mark }))),
    ),
    ([{ mark }]) => mark,
    ({ id }) => id,
    ({ part }) => part,
  );
  const hasLastLook = screens.some((screen) => screen.class === undefined);
  return new Map(
    Object.entries(guesses).map(([key, { tags, objects }]) => {
      const id = Number(key);
      const markOf = (part?: number): string[] | undefined => marks.get(id)?.get(part);
      const left = [...new Set(tags.flatMap((tag, part) => markOf(part) ?? tag))];
      const label = {
        tags: (markOf() ?? []).reduce(toggled, left),
        objects: objects.flatMap(
          (object, place) =>
            markOf(tags.length + place)?.map((name) => ({ ...object, class: name })) ?? object,
        ),
      };
      return [
        id,
        { label, isOpen: unseen.includes(id) || markOf(hasLastLook ? undefined : 0)?.length === 0 },
      ];
    }),
  );
}
