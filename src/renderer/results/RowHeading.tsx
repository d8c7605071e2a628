import { Anchor, Table } from '@mantine/core';

/** With `onOpen`, it is a link to the row's images. */
export function RowHeading({ title, onOpen }: { title: string; onOpen?: () => void }) {
  return (
    <Table.Th scope="row" fw={400} style={{ overflowWrap: 'anywhere' }}>
      {onOpen ? (
        <Anchor component="button" inherit ta="left" c="var(--accent)" onClick={onOpen}>
          {title}
        </Anchor>
      ) : (
        title
      )}
    </Table.Th>
  );
}
