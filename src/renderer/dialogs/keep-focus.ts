/* When the control that has the focus goes or is disabled, a browser drops the focus, and with it every key. */

const FALLBACKS = [
  '[role=listbox][aria-multiselectable]',
  '[role=application]',
  '[role=tab][aria-selected=true]',
  'main',
];

function isUsable(element: Element | null | undefined): element is HTMLElement {
  return (
    element instanceof HTMLElement &&
    element !== document.body &&
    element.isConnected &&
    !element.matches(':disabled') &&
    element.checkVisibility()
  );
}

/** The dialog on top, or else the images. */
function fallback(): HTMLElement | undefined {
  const dialog = [...document.querySelectorAll('[role=dialog]')].findLast(isUsable);
  const candidates = dialog
    ? [dialog.querySelector('[data-autofocus]'), dialog]
    : FALLBACKS.flatMap((selector) => [...document.querySelectorAll(selector)]);
  return candidates.find(isUsable);
}

/** Hands a dropped focus on, and gives it back to a control that was disabled for a while, unless the user has gone on. */
export function keepFocus(): void {
  let last: Element | null = null;
  let loan: { from: Element | null; to: HTMLElement } | undefined;
  let isDue = false;

  function check(): void {
    isDue = false;
    const active = document.activeElement;
    const isOnLoan = active === loan?.to;
    if (isUsable(active) && !isOnLoan) return;
    const from = isOnLoan ? (loan?.from ?? null) : last;
    const isBehindDialog = !from?.closest('[role=dialog]') && fallback()?.closest('[role=dialog]');
    const to = isUsable(from) && !isBehindDialog ? from : fallback();
    if (!to || to === active) return;
    to.focus({ preventScroll: true });
    loan = to === from ? undefined : { from, to };
  }

  function checkSoon(): void {
    if (!isDue) requestAnimationFrame(check);
    isDue = true;
  }

  document.addEventListener('focusin', ({ target }) => (last = target as Element));
  for (const type of ['keydown', 'pointerdown'])
    document.addEventListener(type, () => (loan = undefined), true);
  new MutationObserver(checkSoon).observe(document.body, {
    childList: true,
    subtree: true,
    attributeFilter: ['disabled', 'hidden'],
  });
}
