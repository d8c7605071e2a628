/* A click acts on what the user saw under the pointer, once, though the page may change while the button is down. */

/** In pixels. Whoever lets go further away has thought better of it. */
const SLIP = 6;

const buttonAt = (target: EventTarget | null): HTMLButtonElement | null =>
  target instanceof Element ? target.closest('button') : null;

/** A button that closes its dialog would leave the rest of a double click to whatever is under it. */
export function stopClicksFallingThrough(): void {
  let first: HTMLButtonElement | null = null;
  function guard(event: MouseEvent): void {
    if (event.type === 'mousedown' && event.detail === 1) first = buttonAt(event.target);
    if (event.detail < 2 || !first || first === buttonAt(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ['mousedown', 'click', 'dblclick'] as const)
    document.addEventListener(type, guard, true);
}

/**
 * To press a button leaves a field, whose commit can move that button or disable it for a job. The click is then made
 * as soon as it can be, unless the user has gone on, or `hasFailed` says that what was typed did not take.
 */
export function keepClicksAfterTyping(hasFailed: () => boolean): void {
  let owed: { button: HTMLButtonElement; x: number; y: number } | undefined;
  const watcher = new MutationObserver(settle);

  function forget(): void {
    owed = undefined;
    watcher.disconnect();
  }
  function settle(): void {
    if (!owed) return;
    const { button } = owed;
    if (button.disabled) return watcher.observe(button, { attributeFilter: ['disabled'] });
    forget();
    if (button.isConnected && !hasFailed()) button.click();
  }
  function press({ target, button: which, clientX: x, clientY: y }: PointerEvent): void {
    const button = buttonAt(target);
    forget();
    if (which === 0 && button && !button.disabled && document.activeElement instanceof HTMLInputElement)
      owed = { button, x, y };
  }
  function release({ clientX, clientY }: PointerEvent): void {
    if (owed && Math.hypot(clientX - owed.x, clientY - owed.y) > SLIP) forget();
    // After the browser's own click, if there is one.
    setTimeout(settle);
  }

  document.addEventListener('pointerdown', press, true);
  document.addEventListener('pointerup', release, true);
  document.addEventListener('keydown', forget, true);
  document.addEventListener('click', ({ target }) => buttonAt(target) && forget(), true);
}
