// All that the viewer's editor holds: the steps on each image, until the engine has the label that they come to.
import type { Label } from '../../main/api/contract';
import { historyFrom, recorded, redone, undone, type History } from '../editors/history';
import { afterSteps, changesLabel, isSavedByLeaving, withStep, type Step } from '../editors/steps';
import { Observable } from '../observable';

export interface Unsaved {
  /** By image. */
  steps: Partial<Record<number, History<Step[]>>>;
  /** On their way to the engine, from the first. */
  sent: { id: number; label: Label }[];
  /** The class of the next object. */
  pen?: string;
  /** The image that was said to be done last, if nothing has happened since. */
  done?: number;
}

export type Action =
  | { kind: 'step'; id: number; step: Step }
  | { kind: 'undo' | 'redo' | 'discard' | 'forget'; id: number }
  | { kind: 'pen'; name: string }
  | { kind: 'send'; id: number; label: Label }
  | { kind: 'saved' | 'failed' | 'reopen' };

const NO_STEPS = historyFrom<Step[]>([]);

export function stepsOn({ steps }: Unsaved, id: number): History<Step[]> {
  return steps[id] ?? NO_STEPS;
}

/** What an image's steps start from, given what the engine was last known to have. */
export function startOf(
  { sent }: Unsaved,
  id: number,
  saved: Label | null | undefined,
): Label | null | undefined {
  return sent.findLast((one) => one.id === id)?.label ?? saved;
}

function reduce(state: Unsaved, action: Action): Unsaved {
  const change = (id: number, next: (history: History<Step[]>) => History<Step[]> | undefined): Unsaved => ({
    ...state,
    steps: { ...state.steps, [id]: next(stepsOn(state, id)) },
    done: undefined,
  });
  switch (action.kind) {
    case 'step':
      return change(action.id, (history) => {
        const { steps, isOwnStep } = withStep(history.now, action.step);
        return isOwnStep ? recorded(history, steps) : { ...history, now: steps };
      });
    case 'undo':
      return change(action.id, undone);
    case 'redo':
      return change(action.id, redone);
    case 'discard':
      return change(action.id, (history) => recorded(history, []));
    case 'forget':
      return change(action.id, () => undefined);
    case 'pen':
      return { ...state, pen: action.name };
    case 'send': {
      const { id, label } = action;
      return { ...change(id, () => undefined), sent: [...state.sent, { id, label }], done: id };
    }
    case 'saved':
      return { ...state, sent: state.sent.slice(1) };
    case 'failed': {
      const [{ id, label }, ...sent] = state.sent;
      const start: Step = { kind: 'start', label, isGuess: false };
      return { ...change(id, ({ now }) => recorded(NO_STEPS, [start, ...now])), sent };
    }
    case 'reopen':
      return { ...state, done: undefined };
  }
}

/** Saves what `complete` makes of the label that the image has by then. Resolves to whether it could. */
export type Save = (id: number, complete: (saved: Label | null) => Label) => Promise<boolean>;

export class UnsavedLabels {
  readonly state: Observable<Unsaved>;

  /** `storage` holds them through a reload. */
  constructor(
    private readonly storage: Pick<Storage, 'getItem' | 'setItem'>,
    private readonly key: string,
  ) {
    const stored = JSON.parse(storage.getItem(key) ?? '{}') as Partial<Unsaved>;
    let state: Unsaved = { steps: {}, sent: [], ...stored };
    // Nobody knows whether these have arrived.
    while (state.sent.length > 0) state = reduce(state, { kind: 'failed' });
    this.state = new Observable(state);
  }

  dispatch(action: Action): void {
    const state = reduce(this.state.value, action);
    this.state.set(state);
    const steps = Object.entries(state.steps).flatMap(([id, history]) =>
      history?.now.length ? [[id, recorded(NO_STEPS, history.now)] as const] : [],
    );
    this.storage.setItem(this.key, JSON.stringify({ ...state, steps: Object.fromEntries(steps) }));
  }

  /** The person says that it is right as it is. */
  finish(id: number, saved: Label | null | undefined, save: Save): void {
    if (this.state.value.done !== id) this.send(id, saved, save);
  }

  /** What it does not save stays, for the next visit. */
  leave(id: number, saved: Label | null | undefined, save: Save): void {
    const [start, { now }] = [startOf(this.state.value, id, saved), stepsOn(this.state.value, id)];
    if (isSavedByLeaving(start, now)) this.send(id, saved, save);
    else if (now.length > 0 && !changesLabel(start, now)) this.dispatch({ kind: 'forget', id });
    this.dispatch({ kind: 'reopen' });
  }

  private send(id: number, saved: Label | null | undefined, save: Save): void {
    const { now } = stepsOn(this.state.value, id);
    this.dispatch({ kind: 'send', id, label: afterSteps(startOf(this.state.value, id, saved), now).label });
    void save(id, (latest) => afterSteps(latest, now).label).then((isSaved) =>
      this.dispatch({ kind: isSaved ? 'saved' : 'failed' }),
    );
  }
}
