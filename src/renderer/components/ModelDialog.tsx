import { Button, Code, Group, Modal, Stack, Text } from '@mantine/core';
import type { Model } from '../../main/api/contract';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { list } from '../format';
import { usePicker } from '../picker/picker';

interface Props {
  /** What is set up. */
  title: string;
  model: Model;
  files: string[];
  setUp: typeof api.setUpModel;
  onClose: () => void;
  onReady: () => void;
}

/** Asks before anything is downloaded. */
export function ModelDialog({ title, model, files, setUp: start, onClose, onReady }: Props) {
  const { run } = useJobs();
  const pick = usePicker();
  async function setUp(from?: string): Promise<void> {
    if (await run(`Setting up ${title}`, (call) => start({ from }, call))) onReady();
  }
  const closeAnd = (action: () => unknown) => (): void => {
    onClose();
    action();
  };

  return (
    <Modal
      opened
      centered
      title={`Set up ${title}`}
      closeButtonProps={{ 'aria-label': 'Close' }}
      onClose={onClose}
    >
      <Stack>
        <Text size="sm">
          labelpick can download <Code>{model.repository}</Code> from huggingface.co, once:{' '}
          {Math.round(model.bytes / 1e6)} MB, under the Apache 2.0 licence. Nothing of yours is sent.
        </Text>
        <Text size="sm" c="dimmed">
          On a machine with no network, choose a folder that has its {list(files)}.
        </Text>
        <Group justify="flex-end" gap="xs">
          <Button
            variant="default"
            onClick={closeAnd(() => pick({ kind: 'folder', title: "Choose the model's folder" }, setUp))}
          >
            Choose a folder
          </Button>
          <Button data-autofocus onClick={closeAnd(() => setUp())}>
            Download
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
