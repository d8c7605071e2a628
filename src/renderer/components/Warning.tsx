import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { inWindowWords } from '../engine/window-words';

export function Warning({ children }: { children: ReactNode }) {
  return (
    <Alert color="yellow" p="xs" role="note" styles={{ message: { fontSize: 13, overflowWrap: 'anywhere' } }}>
      {typeof children === 'string' ? inWindowWords(children) : children}
    </Alert>
  );
}
