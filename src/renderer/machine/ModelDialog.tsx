import { Button, Code, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { DINOV2, textOf, type Message, type Model } from '../../main/api/contract';
import { Hint } from '../components/text';
import { Failure } from '../components/Warning';
import { Dialog } from '../dialogs/Dialog';
import { api, queries } from '../engine/client';
import { jobs, run } from '../engine/jobs';
import { list } from '../format';
import { useObserved } from '../observable';
import { pick } from '../picker/picker';

interface Props {
  /** What is set up. */
  title: string;
  model: Model;
  files: string[];
  setUp: typeof api.setUpSearch;
  /** Why it is needed. */
  children?: ReactNode;
  /** A button for doing without. */
  alternative?: ReactNode;
  onReady: () => void;
  /** Whether or not the model is there then. */
  onClose: () => void;
}

/** Asks before anything is downloaded. It steps aside for the progress, and comes back with a failure. */
export function ModelDialog({
  title,
  model,
  files,
  setUp: start,
  children,
  alternative,
  onClose,
  onReady,
}: Props) {
  const [isWorking, setWorking] = useState(false);
  const [failure, setFailure] = useState<string>();

  async function setUp(from?: string): Promise<void> {
    let failed: string | undefined;
    setWorking(true);
    const onFailure = (message: Message): void => void (failed = textOf(message));
    if (await run(`Setting up ${title}`, (call) => start({ from }, call), { onFailure })) onReady();
    if (failed === undefined) return onClose();
    setFailure(failed);
    setWorking(false);
  }

  return (
    <Dialog opened={!isWorking} centered size="lg" title={`Set up ${title}`} onClose={onClose}>
      <Stack>
        {children}
        <Text size="sm">
          {model.mayDownload
            ? 'labelpick can download'
            : 'HF_HUB_OFFLINE is set, so labelpick will not download'}{' '}
          <Code>{model.repository}</Code> from huggingface.co: {Math.round(model.bytes / 1e6)} MB, under the
          Apache 2.0 licence. {model.mayDownload && 'It does so once, and sends nothing of yours.'}
        </Text>
        <Hint>On a machine with no network, choose a folder that has its {list(files)}.</Hint>
        {failure && <Failure>{failure}</Failure>}
        <Group justify="flex-end" gap="xs">
          {alternative}
          <Button
            variant={model.mayDownload ? 'default' : 'filled'}
            onClick={() => pick({ kind: 'folder', title: "Choose the model's folder" }, setUp)}
          >
            Choose a folder
          </Button>
          {model.mayDownload && (
            <Button data-autofocus onClick={() => void setUp()}>
              Download
            </Button>
          )}
        </Group>
      </Stack>
    </Dialog>
  );
}

/** Asks for DINOv2 when a job first needs it. The job then runs again. */
export function ModelQuestion() {
  const modelQuestion = useObserved(jobs.modelQuestion);
  const { data: model } = useQuery(queries.model.queryOptions({ input: { name: modelQuestion?.name } }));
  if (!modelQuestion || !model) return null;
  const { name, answer, offersBuiltIn } = modelQuestion;
  return (
    <ModelDialog
      title={name === DINOV2.name ? 'DINOv2' : 'DINOv2-base'}
      model={model}
      files={[DINOV2.file]}
      setUp={(input, call) => api.setUpModel({ ...input, name }, call)}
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
