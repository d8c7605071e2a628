import { Text, type BoxProps } from '@mantine/core';

/** The sentence that a screen leads with: its answer. */
export function Lead({ children, ...box }: { children: string } & BoxProps) {
  return (
    <Text data-lead fz="md" fw={500} lh={1.35} {...box}>
      {children}
    </Text>
  );
}
