import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconTags } from '@tabler/icons-react';
import { Dialog } from '../dialogs/Dialog';
import { ClassEditor } from './ClassEditor';

export function ClassesButton() {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" size="xs" flex="none" leftSection={<IconTags size={14} />} onClick={open}>
        Edit the classes
      </Button>
      <Dialog opened={opened} onClose={close} title="Classes" size={820}>
        <ClassEditor />
      </Dialog>
    </>
  );
}
