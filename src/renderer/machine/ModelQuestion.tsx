import { Button, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { DINOV2 } from '../../main/api/contract';
import { api, queries } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { ModelDialog } from './ModelDialog';

/** Asks for DINOv2 when a job first needs it. The job then runs again. */
export function ModelQuestion() {
  const { modelQuestion } = useJobs();
  const { data: model } = useQuery(queries.model.queryOptions());
  if (!modelQuestion || !model) return null;
  const { answer, offersBuiltIn } = modelQuestion;
  return (
    <ModelDialog
      title="DINOv2"
      model={model}
      files={[DINOV2.file]}
      setUp={api.setUpModel}
      alternative={
        offersBuiltIn && (
          <Button variant="subtle" mr="auto" onClick={() => answer('builtin')}>
            Use the built-in features
          </Button>
        )
      }
      onReady={() => answer('dinov2')}
      onClose={() => answer('neither')}
    >
      <Text size="sm">
        labelpick needs this model to see what your images show.
        {offersBuiltIn && ' Its built-in features see only colour and texture, and choose far worse.'}
      </Text>
    </ModelDialog>
  );
}
