// The two ways into a project, for the start screen and the menu.
import { api } from '../engine/client';
import { dismissFailure, showFailure } from '../engine/jobs';
import { pick } from '../picker/picker';
import { goTo } from '../use-place';

export function createProject(): void {
  pick({ kind: 'new', title: 'New project', suggestedName: 'Untitled', isProject: true }, (project) =>
    api.create({ project }).then(enter, showFailure),
  );
}

export function openProject(): void {
  pick({ kind: 'project', title: 'Open a project' }, (project) => enter({ project }));
}

function enter({ project }: { project: string }): void {
  dismissFailure();
  goTo({ project });
}
