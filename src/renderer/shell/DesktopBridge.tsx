import { useEffect, useEffectEvent } from 'react';
import type { MenuCommand } from '../../main/api/contract';
import { desktop } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { useObserved } from '../observable';
import { useOpening } from '../start/use-opening';
import { goTo, goToStep } from '../use-place';

/** The taskbar shows more than 1 as work of unknown size. */
const UNKNOWN_SHARE = 2;

/** Obeys the desktop's menu, and tells it of the running job. It draws nothing. */
export function DesktopBridge() {
  const { create, open } = useOpening();
  const { busy, runner } = useJobs();
  const progress = useObserved(runner.progress);

  const share = progress?.total ? progress.done / progress.total : UNKNOWN_SHARE;
  const shown = busy ? share : null;
  useEffect(() => desktop?.showProgress(shown), [shown]);

  const obey = useEffectEvent((command: MenuCommand) => {
    if (command !== 'new' && command !== 'open' && command !== 'close') return goToStep(command);
    // A running job keeps its project in view.
    if (!busy) ({ new: create, open, close: () => goTo({}) })[command]();
  });
  useEffect(() => desktop?.onCommand((command) => obey(command)), []);
  return null;
}
