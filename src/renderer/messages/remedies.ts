/* A remedy is carried out by the part of the page that can do it, so that its button does just what the control does. */

import { useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import { Action } from '../../main/api/contract';
import { Observable } from '../observable';
import { goToStep } from '../use-place';
import { BUTTONS, type RemedyButton } from './buttons';

const providers = new Observable<{ button: RemedyButton | null; act: () => void }[]>([]);
/** It was pressed on another step, whose control is not on the page yet. */
let awaited: RemedyButton | undefined;

for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => (awaited = undefined), true);

function provide(action: Action, act: () => void): () => void {
  const provider = { button: BUTTONS[action], act };
  providers.set([...providers.value, provider]);
  // Once the rest of its step is there too.
  if (provider.button === awaited) setTimeout(() => awaited && follow(awaited));
  return () => providers.set(providers.value.filter((other) => other !== provider));
}

/** The one that came last is the nearest, as in a dialog. */
function providerOf(button: RemedyButton | null) {
  return providers.value.findLast((provider) => provider.button === button);
}

export function follow(button: RemedyButton): void {
  const provider = providerOf(button);
  awaited = provider ? undefined : button;
  if (provider) provider.act();
  else goToStep(button.step);
}

export function useIsProvided(button: RemedyButton | null): boolean {
  return useSyncExternalStore(providers.subscribe, () => providerOf(button) !== undefined);
}

/** Carries a remedy out, for as long as there is an `act`. */
export function useRemedy(action: Action, act: (() => unknown) | false | undefined): void {
  const canAct = Boolean(act);
  const onAct = useEffectEvent(() => void (act && act()));
  useEffect(() => (canAct ? provide(action, () => onAct()) : undefined), [action, canAct]);
}

/** For each remedy, a `ref` for its control. A button is pressed, and a field, or the first in a group, gets the focus. */
export const CONTROL = Object.fromEntries(
  Action.options.map((action) => [action, (control: HTMLElement) => provide(action, () => operate(control))]),
) as Record<Action, (control: HTMLElement | null) => () => void>;

function operate(control: HTMLElement): void {
  control.scrollIntoView({ block: 'center' });
  if (control instanceof HTMLButtonElement) control.click();
  else (control.querySelector<HTMLElement>('input, select') ?? control).focus();
}
