import { range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { canonical } from '../../src/main/api/contract';
import { integerBelow, seeded } from '../../src/main/compute/random';
import { Stopwatch } from '../../src/renderer/sitting/stopwatch';
import { SittingStore } from '../../src/renderer/sitting/store';

const NAMES = ['fox', 'owl', 'elk'];
const tagged = (...tags) => ({ tags, objects: [] });
const boxed = (...names) => ({
  tags: [],
  objects: names.map((name, place) => ({
    class: name,
    box: { x: place / 8, y: 0, width: 0.1, height: 0.1 },
  })),
});
const GUESSERS = {
  classes: (id) => tagged(NAMES[id % 3]),
  tags: (id) => tagged(...NAMES.filter((_, place) => (id >> place) & 1)),
  boxes: (id) => boxed(...range(id % 4).map((place) => NAMES[(id + place) % 3])),
};

function settingFor(task, size, { unguessed = () => false, burstOf = (id) => id, ...more } = {}) {
  const crop = task === 'boxes' ? { x: 0, y: 0, width: 1, height: 1 } : undefined;
  return {
    images: range(size).map((id) => ({ id, source: String(id), width: 9, height: 9 })),
    guesses: range(size)
      .filter((id) => !unguessed(id))
      .map((id) => ({
        id,
        label: GUESSERS[task](id),
        sureness: 1 - id / size,
        others: NAMES,
        place: (7 * id) % size,
        burst: burstOf(id),
      })),
    examples: NAMES.map((name) => ({ source: name, width: 9, height: 9, class: name, shows: [name], crop })),
    hasLastLook: task !== 'classes',
    ...more,
  };
}

/** A host whose record can be read, and that fails while it `isDown`. */
function sit(setting) {
  const [record, scratch] = [new Map(), new Map()];
  let saves = 0;
  const host = {
    isDown: false,
    labels: () =>
      new Map([...record.values()].flat().map(({ id, label }) => [id, label && canonical(label)])),
    timings: () => [...record.values()].flat().map(({ timing }) => timing),
    open() {
      const done = host.labels();
      const images = setting.images.map((image) => ({
        ...image,
        isDone: done.has(image.id),
        label: done.get(image.id) ?? undefined,
      }));
      host.store = new SittingStore({ ...setting, images }, keeper);
    },
    act: (kind, more) => host.store.dispatch({ kind, seconds: 1, unseen: [], ...more }),
    view: () => host.store.sitting.value.history.now.view,
    screen: () => host.view().round.screens[host.view().round.turn],
  };
  const unlessDown = (work) => (host.isDown ? Promise.reject(new Error('down')) : Promise.resolve(work()));
  const keeper = {
    save: (answers) => unlessDown(() => record.set(++saves, answers) && saves),
    takeBack: (saved) => unlessDown(() => record.delete(saved)),
    scratch: {
      key: 'key',
      storage: { getItem: (key) => scratch.get(key), setItem: (key, value) => scratch.set(key, value) },
    },
  };
  host.open();
  return host;
}

const idsOn = ({ tiles }) => tiles.flatMap(({ members }) => members.map(({ id }) => id));

test('a screen has the surest of one class, like beside like, and a burst is one tile that opens', () => {
  const host = sit(settingFor('classes', 120, { burstOf: (id) => (id < 12 ? 0 : id), examples: [] }));
  const { class: name, tiles } = host.screen();
  expect([name, tiles.length]).toEqual(['fox', 24]);
  expect(idsOn(host.screen()).sort((a, b) => a - b)).toEqual(range(0, 81, 3));
  const places = tiles.map(({ members }) => (7 * members[0].id) % 120);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
  expect(tiles[0].members).toHaveLength(4);
  host.act('open', { tile: 0 });
  expect(host.screen().tiles).toHaveLength(27);
});

test('a picture that did not load is not confirmed, nor an exception with no class, and both come back singly', async () => {
  const host = sit(settingFor('classes', 9));
  const [unseen, marked, plain] = idsOn(host.screen());
  host.act('mark', { tile: 1 });
  host.act('confirm', { unseen: [unseen] });
  const singly = [];
  while (host.view().kind !== 'end') {
    if (host.view().kind === 'single') singly.push(host.view().id);
    host.act(host.view().kind === 'single' ? 'give' : 'confirm', { label: null });
  }
  await host.store.keep();
  expect(singly.sort((a, b) => a - b)).toEqual([unseen, marked].sort((a, b) => a - b));
  expect([unseen, marked, plain].map((id) => host.labels().get(id))).toEqual([null, null, tagged('fox')]);
});

test('planted images are few and of another class, and a miss counts even if it is undone', async () => {
  const host = sit(settingFor('classes', 1500));
  let [planted, screens] = [0, 0];
  for (; host.view().kind === 'round'; screens++) {
    const { tiles, class: name } = host.screen();
    const tile = tiles.findIndex((one) => one.planted);
    if (tile >= 0) {
      expect(tiles[tile].planted.class).not.toBe(name);
      if (++planted === 1) for (const kind of ['confirm', 'undo']) host.act(kind);
      if (planted !== 2) host.act('mark', { tile });
    }
    host.act('confirm');
  }
  await host.store.keep();
  expect(planted / screens).toBeGreaterThan(0.1);
  expect(planted / screens).toBeLessThan(0.4);
  expect([sum(host.timings(), (one) => one.planted), sum(host.timings(), (one) => one.missed)]).toEqual([
    planted,
    2,
  ]);
  expect(host.labels().size).toBe(1500);
});

test('a class whose grid has been slower than single images goes singly, until those prove slower still', () => {
  const host = sit(settingFor('classes', 900));
  host.act('confirm', { seconds: 24 * 5 });
  const asked = new Set();
  for (; host.view().kind === 'round'; host.act('confirm')) asked.add(host.screen().class);
  expect(asked.has('fox')).toBe(false);
  expect(host.view().id % 3).toBe(0);
  for (let singles = 0; singles < 3;) {
    const isSingle = host.view().kind === 'single';
    host.act(isSingle ? 'give' : 'confirm', { label: tagged('fox'), seconds: isSingle ? 9 : 1 });
    singles += Number(isSingle);
  }
  for (const _ of range(20)) {
    if (host.view().kind === 'round') asked.add(host.screen().class);
    host.act('confirm');
  }
  expect(asked.has('fox')).toBe(true);
});

test.each([true, false])(
  'with a price for each box it never spends more than the money (grid: %s)',
  async (hasGrid) => {
    const allowance = { total: 500, perImage: 2, perBox: 5 };
    const host = sit(settingFor('boxes', 200, { allowance, unguessed: () => !hasGrid }));
    while (host.view().kind !== 'end')
      host.act(host.view().kind === 'single' ? 'give' : 'confirm', { label: GUESSERS.boxes(host.view().id) });
    await host.store.keep();
    const spent = sum(host.labels().values(), ({ objects }) => 2 + 5 * objects.length);
    expect(spent).toBeLessThanOrEqual(500);
    expect(spent).toBeGreaterThan(500 - 17);
    expect([...host.labels().keys()].sort((a, b) => a - b)).toEqual(range(host.labels().size));
  },
);

describe.each(Object.keys(GUESSERS))('any walk through a sitting of %s', (task) => {
  /** What the person means each image to be, as plain lists of classes with null for one that is struck out. */
  function walk(seed) {
    const random = seeded(seed, task);
    const below = (limit) => integerBelow(limit, random);
    const host = sit(settingFor(task, 40, { unguessed: (id) => id % 7 === 3, burstOf: (id) => id >> 2 }));
    let [mind, past, future] = [{ meant: {}, marks: {} }, [], []];
    const step = (change, kind, more) => {
      [past, future, mind] = [[...past, mind], [], structuredClone(mind)];
      change(mind);
      host.act(kind, more);
    };

    function settle(round, { meant, marks }) {
      for (const id of new Set(round.screens.flatMap(idsOn))) {
        const { tags, objects } = GUESSERS[task](id);
        const [whole, first] = [marks[`${id} undefined`], marks[`${id} 0`]];
        if ((task === 'classes' ? first : whole)?.length === 0) continue;
        const kept = new Set(tags.flatMap((tag, part) => marks[`${id} ${part}`] ?? tag));
        for (const tag of whole ?? []) if (!kept.delete(tag)) kept.add(tag);
        const drawn = objects.flatMap((object, part) =>
          (marks[`${id} ${part}`] ?? [object.class]).map((name) => ({ ...object, class: name })),
        );
        meant[id] = canonical({ tags: [...kept], objects: drawn });
      }
      for (const key in marks) delete marks[key];
    }

    function onGrid({ round }) {
      const { tiles, class: asked } = host.screen();
      const [tile, name, choice] = [below(tiles.length), NAMES[below(3)], below(5)];
      const keys = tiles[tile].members.map(({ id, part }) => `${id} ${part}`);
      const remark =
        (next) =>
        ({ marks }) =>
          keys.forEach((key) => (marks[key] = next(marks[key])));
      if (choice === 0)
        step(
          remark((mark) => (mark ? undefined : [])),
          'mark',
          { tile },
        );
      else if (choice === 1 && asked)
        step(
          remark(() => (name === asked ? undefined : [name])),
          'classify',
          { tile, name },
        );
      else if (choice === 1 && task === 'tags' && !mind.marks[keys[0]])
        step(
          remark(() => [name]),
          'classify',
          { tile, name },
        );
      else if (choice === 2) step(() => {}, 'open', { tile });
      else step((now) => round.turn === round.screens.length - 1 && settle(round, now), 'confirm');
    }

    return {
      host,
      meant: () => new Map(Object.entries(mind.meant).map(([id, label]) => [Number(id), label])),
      async next() {
        const [view, choice] = [host.view(), below(14)];
        if (choice < 2 && past.length > 0) {
          [future, mind, past] = [[...future, mind], past.at(-1), past.slice(0, -1)];
          host.act('undo');
        } else if (choice === 2 && future.length > 0) {
          [past, mind, future] = [[...past, mind], future.at(-1), future.slice(0, -1)];
          host.act('redo');
        } else if (choice === 3) {
          await host.store.keep();
          host.isDown = true;
          // A reload, with whatever the next key does not yet kept.
          if (view.kind === 'round') onGrid(view);
          await host.store.keep();
          [past, future, host.isDown] = [[], [], false];
          host.open();
        } else if (view.kind === 'round') onGrid(view);
        else if (view.kind === 'single') {
          const label = choice === 4 ? null : canonical(GUESSERS[task](below(8)));
          step(({ meant }) => (meant[view.id] = label), 'give', { label });
        }
        if (below(2)) await host.store.keep();
      },
    };
  }

  test('saves just what was meant, through undo, failures and reloads', async () => {
    let saved = 0;
    for (const seed of range(30)) {
      const { host, meant, next } = walk(seed);
      for (const _ of range(60)) await next();
      await host.store.keep();
      expect(host.labels(), `seed ${seed}`).toEqual(meant());
      saved += meant().size;
    }
    expect(saved).toBeGreaterThan(500);
  });
});

test('a stopwatch leaves out pauses, and the time in another window', () => {
  const watch = new Stopwatch(0);
  for (const at of [1000, 2500, 600_000]) watch.notice(at);
  watch.pause(600_500);
  watch.notice(610_000);
  expect([watch.lap(611_000), watch.lap(613_000)]).toEqual([4, 2]);
});
