// A label in the making is the steps that were taken on the saved one. So no key has to wait for that to load.
import { canonical, classesOf, type Label, type LabeledObject } from '../../main/api/contract';
import { painted, type Painting } from './painting';

export const EMPTY_LABEL: Label = { tags: [], objects: [] };

/** Of those of one `drag` only the last counts. `reshape`, `reclass` and `remove` are of the chosen object. */
export type Step =
  | { kind: 'toggle' | 'reclass'; name: string }
  | { kind: 'draw' | 'reshape'; object: LabeledObject; drag?: number }
  | Painting
  | { kind: 'choose'; place?: number }
  | { kind: 'remove' }
  | { kind: 'start'; label: Label; isGuess: boolean };

export interface WorkingLabel {
  label: Label;
  chosen?: number;
  /** The person has chosen it, and not just drawn it. Only then is a class meant for it, and not for the next. */
  isPicked?: boolean;
  /** The step that has just made it, if more clicks can still change that. */
  prompted?: Painting;
}

/** To paint takes long enough that the steps before the last must not be taken again at each frame. */
const outcomes = new WeakMap<Step, { before: WorkingLabel; after: WorkingLabel }>();
const starts = new WeakMap<Label, WorkingLabel>();

export function afterSteps(saved: Label | null | undefined, steps: Step[]): WorkingLabel {
  const label = saved ?? EMPTY_LABEL;
  const start = starts.get(label) ?? { label };
  starts.set(label, start);
  return steps.reduce((before, step) => {
    const known = outcomes.get(step);
    const after = known?.before === before ? known.after : afterStep(before, step);
    outcomes.set(step, { before, after });
    return after;
  }, start);
}

function afterStep(working: WorkingLabel, step: Step): WorkingLabel {
  const { label, chosen } = working;
  const { tags, objects } = label;
  const withChosen = (change: (object: LabeledObject) => LabeledObject[]): Label => ({
    tags,
    objects: objects.flatMap((object, place) => (place === chosen ? change(object) : object)),
  });
  switch (step.kind) {
    case 'toggle':
      return { label: { objects, tags: toggled(tags, step.name) } };
    case 'draw':
      return { label: { tags, objects: [...objects, step.object] }, chosen: objects.length };
    case 'reshape':
      return { ...working, label: withChosen(() => [step.object]) };
    case 'reclass':
      return {
        ...working,
        label: withChosen((object) => [{ ...object, class: step.name }]),
        prompted: undefined,
      };
    case 'paint': {
      const after = painted(objects, step.isNew ? undefined : chosen, step);
      const isPicked = !step.isNew && after.chosen !== undefined && working.isPicked;
      return {
        label: { tags, objects: after.objects },
        chosen: after.chosen,
        isPicked,
        prompted: step.prompt && step,
      };
    }
    case 'choose':
      return { label, chosen: step.place, isPicked: step.place !== undefined };
    case 'remove':
      return { label: withChosen(() => []) };
    case 'start':
      return { label: step.label };
  }
}

export function toggled(names: string[], name: string): string[] {
  return names.includes(name) ? names.filter((other) => other !== name) : [...names, name];
}

/** `isOwnStep` says whether undo should stop before it. */
export function withStep(steps: Step[], step: Step): { steps: Step[]; isOwnStep: boolean } {
  const dragOf = (one: Step | undefined): number | undefined => (one && 'drag' in one ? one.drag : undefined);
  const goesOn = dragOf(step) !== undefined && dragOf(step) === dragOf(steps.at(-1));
  return {
    steps: [...(goesOn ? steps.slice(0, -1) : steps), step],
    isOwnStep: (!goesOn && step.kind !== 'choose') || (step.kind === 'paint' && step.prompt !== undefined),
  };
}

export function changesLabel(saved: Label | null | undefined, steps: Step[]): boolean {
  const [before, after] = [saved ?? EMPTY_LABEL, afterSteps(saved, steps).label];
  return JSON.stringify(canonical(before)) !== JSON.stringify(canonical(after));
}

/** To leave an image saves the person's own marks. A model's, and "nothing here", have to be said to be done. */
export function isSavedByLeaving(saved: Label | null | undefined, steps: Step[]): boolean {
  return (
    changesLabel(saved, steps) &&
    classesOf(afterSteps(saved, steps).label).length > 0 &&
    !steps.some((step) => step.kind === 'start' && step.isGuess)
  );
}
