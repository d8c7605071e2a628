import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';

export function Warning({ children }: { children: ReactNode }) {
  return (
    <Alert color="yellow" p="xs" role="note" styles={{ message: { fontSize: 13, overflowWrap: 'anywhere' } }}>
      {children}
    </Alert>
  );
}
