import { Group, Text } from '@mantine/core';

/** A row of named numbers. Those with no value are left out. */
export function Figures({ figures }: { figures: Record<string, string | false | null> }) {
  return (
    <Group component="dl" m={0} gap={36} style={{ rowGap: 8 }}>
      {Object.entries(figures).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <Text component="dt" size="xs" c="dimmed">
                {name}
              </Text>
              <Text component="dd" fz={20} fw={600}>
                {value}
              </Text>
            </div>
          ),
      )}
    </Group>
  );
}
