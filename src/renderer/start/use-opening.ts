import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { usePicker } from '../picker/picker';
import { goTo } from '../use-place';

/** The two ways into a project, for the start screen and the menu. */
export function useOpening(): { create: () => void; open: () => void } {
  const pick = usePicker();
  const { showFailure, dismissFailure } = useJobs();
  function enter({ project }: { project: string }): void {
    dismissFailure();
    goTo({ project });
  }
  return {
    create: () =>
      pick({ kind: 'new', title: 'New project', suggestedName: 'Untitled', isProject: true }, (project) =>
        api.create({ project }).then(enter, showFailure),
      ),
    open: () => pick({ kind: 'project', title: 'Open a project' }, (project) => enter({ project })),
  };
}
