import { Modal, type ModalProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { SmallButton, type SmallButtonProps } from '../components/buttons';
import { CloseDialogContext } from '../messages/MessageView';
import { useDialogLayer } from './use-dialog-layer';

/** A dialog that can lie over another. Keep it mounted while it is closed, so that it gives the focus back. */
export function Dialog(modal: ModalProps) {
  const { zIndex, isOnTop } = useDialogLayer(modal.opened);
  return (
    <CloseDialogContext value={modal.onClose}>
      <Modal zIndex={zIndex} closeOnEscape={isOnTop} transitionProps={{ duration: 0 }} {...modal} />
    </CloseDialogContext>
  );
}

/** A button that opens a dialog. */
export function DialogButton({ dialog, ...button }: SmallButtonProps & { dialog: Partial<ModalProps> }) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <SmallButton onClick={open} {...button} />
      <Dialog opened={opened} onClose={close} {...dialog} />
    </>
  );
}
