import type { Batch, Status } from '../../main/api/contract';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { usePicker } from '../picker/picker';

/** Returns a function that asks where to, and exports the batch. */
export function useExport({ project, name }: Status, { id }: Batch): () => void {
  const pick = usePicker();
  const { run } = useJobs();
  return () =>
    pick({ kind: 'new', title: 'Export to a new folder', suggestedName: `${name} batch ${id}` }, (out) =>
      run('Exporting', (call) => api.export({ project, format: 'folder', out, batch: id }, call)),
    );
}
