import { useDisclosure } from '@mantine/hooks';
import { IconTags } from '@tabler/icons-react';
import { SmallButton } from '../components/buttons';
import { Dialog } from '../dialogs/Dialog';
import { ClassEditor } from './ClassEditor';

export function ClassesButton() {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <SmallButton flex="none" icon={IconTags} onClick={open}>
        Edit the classes
      </SmallButton>
      <Dialog opened={opened} onClose={close} title="Classes" size={820}>
        <ClassEditor />
      </Dialog>
    </>
  );
}
