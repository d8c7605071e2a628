import { Modal, type ModalProps } from '@mantine/core';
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
