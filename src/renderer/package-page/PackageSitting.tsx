import { Button, Group, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconDownload } from '@tabler/icons-react';
import { useState } from 'react';
import { ANSWERS_FILE, type PageOrder } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { Hint } from '../components/text';
import { pageOf } from '../project/task-pages';
import { SittingView } from '../sitting/SittingView';
import { SittingStore } from '../sitting/store';
import { Instructions } from './Instructions';
import { fileOf, type Notebook } from './notebook';

interface Props {
  order: PageOrder;
  notebook: Notebook;
  onLeave: () => void;
}

export function PackageSitting({ order, notebook, onLeave }: Props) {
  const [task, [isReading, reading]] = [pageOf(order.task), useDisclosure()];
  const [store] = useState(() => {
    const labels = new Map(notebook.earlier.map(({ id, label }) => [id, label]));
    const images = order.images.map((image) => ({
      ...image,
      label: labels.get(image.id) ?? undefined,
      isDone: labels.has(image.id),
    }));
    return new SittingStore({ ...order, images, hasLastLook: task.grid.lastLook !== undefined }, notebook);
  });

  async function save(): Promise<void> {
    await store.keep();
    const answers = [...(await notebook.read()), ...store.unkept().flatMap((commit) => commit.answers)];
    const file = new Blob([JSON.stringify(fileOf(order, notebook.annotator, answers))], {
      type: 'application/json',
    });
    Object.assign(document.createElement('a'), {
      href: URL.createObjectURL(file),
      download: ANSWERS_FILE,
    }).click();
  }

  const saving = {
    leftSection: <IconDownload size="1.2em" />,
    onClick: () => void save(),
    children: 'Save the answers',
  };
  return (
    <>
      <SittingView
        {...{ store, task }}
        title={order.title}
        classes={order.classes}
        mayAddClasses={order.mayAddClasses}
        isPaused={isReading}
        urlOf={({ source }) => source}
        explain={() => 'This browser does not keep your progress. Save the answers before you close it.'}
        tools={
          <>
            <SmallButton flex="none" data-part onClick={reading.open}>
              Instructions
            </SmallButton>
            <SmallButton flex="none" data-part {...saving} />
          </>
        }
        ending={<Button {...saving} />}
      />
      <Modal
        opened={isReading}
        onClose={reading.close}
        title="Instructions"
        size="xl"
        returnFocus={false}
        transitionProps={{ duration: 0 }}
      >
        <Group justify="space-between" mb="sm">
          <Hint>You are labeling as {notebook.annotator}.</Hint>
          <SmallButton onClick={() => void store.keep().then(onLeave)}>Someone else</SmallButton>
        </Group>
        <Instructions order={order} />
      </Modal>
    </>
  );
}
