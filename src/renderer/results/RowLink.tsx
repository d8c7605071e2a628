import { Anchor, Table } from '@mantine/core';

/** A row's heading, which opens the row's images. */
export function RowLink({ title, onClick }: { title: string; onClick: () => void }) {
  return (
    <Table.Th scope="row" fw={400} style={{ overflowWrap: 'anywhere' }}>
      <Anchor component="button" inherit ta="left" c="var(--accent)" onClick={onClick}>
        {title}
      </Anchor>
    </Table.Th>
  );
}
