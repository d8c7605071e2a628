import { Modal, type ModalProps } from '@mantine/core';
import { useDialogLayer } from './use-dialog-layer';

/** A dialog that can lie over another. Keep it mounted while it is closed, so that it gives the focus back. */
export function Dialog(modal: ModalProps) {
  const { zIndex, isOnTop } = useDialogLayer(modal.opened);
  return (
    <Modal
      zIndex={zIndex}
      closeOnEscape={isOnTop}
      transitionProps={{ duration: 0 }}

      {...modal}
    />
  );
}
