import { IconBrush } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { api, queries } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { run } from '../engine/jobs';
import { openSitting } from '../labeling/subjects';
import { askForSam } from '../machine/assistant';
import { useWorkbench } from '../workbench/workbench';

export function OutlineButton() {
  const { status, preview } = useWorkbench();
  const { data: model } = useQuery(queries.samModel.queryOptions());

  async function outline(): Promise<void> {
    // It takes seconds an image, which the job's bar can show. The preview then finds the masks made.
    const request = { project: status.project, dryRun: true };
    const made = await run('Outlining the boxes', (call) => api.outlineBoxes(request, call));
    if (!made) return;
    preview.show({
      title: 'Turn the boxes into masks',
      text: 'This becomes a project of masks. Each box gets one, which is a model’s label until you have confirmed it. Undo brings the boxes back.',
      action: 'Turn them into masks',
      start: (approval, call) => api.outlineBoxes(approval, call),
      onSaved: () => void (made.objects > 0 && openSitting({ kind: 'modelLabels' })),
    });
  }
  return (
    <JobButton
      icon={IconBrush}
      onClick={() => (model?.installed ? void outline() : askForSam(() => void outline()))}
    >
      Turn the boxes into masks
    </JobButton>
  );
}
