import { useEffect } from 'react';
import type { MenuCommand } from '../../main/api/contract';
import { desktop } from '../engine/client';
import { jobs, useBusy } from '../engine/jobs';
import { useObserved } from '../observable';
import { createProject, openProject } from '../start/opening';
import { goTo, goToStep } from '../use-place';

/** The taskbar shows more than 1 as work of unknown size. */
const UNKNOWN_SHARE = 2;

/** Obeys the desktop's menu, and tells it of the running job. It draws nothing. */
export function DesktopBridge() {
  const busy = useBusy();
  const progress = useObserved(jobs.runner.progress);

  const share = progress?.total ? progress.done / progress.total : UNKNOWN_SHARE;
  const shown = busy ? share : null;
  useEffect(() => desktop?.showProgress(shown), [shown]);

  useEffect(() => desktop?.onCommand(obey), []);
  return null;
}

function obey(command: MenuCommand): void {
  if (command !== 'new' && command !== 'open' && command !== 'close') return goToStep(command);
  // A running job keeps its project in view.
  if (!jobs.running.value) ({ new: createProject, open: openProject, close: () => goTo({}) })[command]();
}
