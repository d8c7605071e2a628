// One person's answers to one package, as their browser keeps them.
import { groups } from 'd3';
import { createStore, del, set, values } from 'idb-keyval';
import { ANSWERS_MARK, type AnswersFile, type GivenAnswer, type PageOrder } from '../../main/api/contract';
import type { Keeper } from '../sitting/store';

export interface Notebook extends Keeper {
  annotator: string;
  /** What it had when it was opened. */
  earlier: GivenAnswer[];
  /** All that it has, from other tabs too. */
  read(): Promise<GivenAnswer[]>;
}

/** A browser that is set to keep nothing throws at the very name. The sitting then tells that its answers are not kept. */
const storage: Keeper['scratch']['storage'] = {
  getItem(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  setItem(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
      // The same.
    }
  },
};

export function lastAnnotator({ key }: PageOrder): string {
  return storage.getItem(`labelpick ${key}`) ?? '';
}

/** `brought` are from a file that was saved elsewhere. They count where it has no answer of its own. */
export async function openNotebook(
  order: PageOrder,
  annotator: string,
  brought: GivenAnswer[] = [],
): Promise<Notebook> {
  const key = `labelpick ${order.key} ${annotator.toLowerCase()}`;
  storage.setItem(`labelpick ${order.key}`, annotator);
  const store = createStore(key, 'answers');
  let last = 0;
  async function save(answers: GivenAnswer[]): Promise<number> {
    const saved = (last = Math.max(last + 1, Date.now()));
    await set(saved, answers, store);
    return saved;
  }
  const readKept = async (): Promise<GivenAnswer[]> => (await values<GivenAnswer[]>(store)).flat();
  const own = await readKept().catch(() => []);
  const answered = new Set(own.map(({ id }) => id));
  const added = brought.filter(({ id }) => !answered.has(id));
  const unkept =
    added.length > 0
      ? await save(added).then(
          () => [],
          () => added,
        )
      : [];
  return {
    annotator,
    earlier: [...own, ...added],
    read: async () => [...unkept, ...(await readKept().catch(() => own))],
    save,
    takeBack: (saved) => del(saved, store),
    scratch: { storage, key },
  };
}

/** Each image has its last label, and the place and the time of its first. */
export function fileOf({ images }: PageOrder, annotator: string, answers: GivenAnswer[]): AnswersFile {
  return {
    ...ANSWERS_MARK,
    annotator,
    answers: groups(answers, ({ id }) => id).map(([id, own]) => ({
      file: images[id].source,
      label: own[own.length - 1].label,
      timing: own[0].timing,
    })),
  };
}

/** Those that are of this package. */
export function answersIn({ answers }: AnswersFile, { images }: PageOrder): GivenAnswer[] {
  const ids = new Map(images.map(({ id, source }) => [source, id]));
  return answers.flatMap(({ file, label, timing }) => {
    const id = ids.get(file);
    return id === undefined ? [] : { id, label, timing };
  });
}
