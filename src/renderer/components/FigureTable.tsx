import { Table, type TableProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { LinkButton } from './buttons';

interface Props<Row> extends TableProps {
  /** The heading of the first column, which names each row. */
  subject: string;
  rows: Row[];
  nameOf: (row: Row) => string;
  /** Makes each name a link to the row's images. */
  onOpen?: (row: Row) => void;
  /** By heading. A column that has no figure at all is left out. */
  columns: Record<string, (row: Row) => ReactNode>;
  maxHeight?: number;
}

/** Every row takes its time to draw, and nobody reads more. */
export const MOST_ROWS = 300;

export function FigureTable<Row>({
  subject,
  rows,
  nameOf,
  onOpen,
  columns,
  maxHeight = 460,
  ...table
}: Props<Row>) {
  const shown = Object.entries(columns).filter(([, cellOf]) => rows.some((row) => cellOf(row) != null));
  return (
    <Table.ScrollContainer minWidth={0} maxHeight={maxHeight} type="native" tabIndex={0}>
      <Table stickyHeader ta="right" {...table}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th miw="9em">{subject}</Table.Th>
            {shown.map(([heading]) => (
              <Table.Th key={heading} ta="right" style={{ whiteSpace: 'nowrap' }}>
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.slice(0, MOST_ROWS).map((row) => (
            <Table.Tr key={nameOf(row)}>
              <Table.Th scope="row" fw={400}>
                {onOpen ? <LinkButton onClick={() => onOpen(row)}>{nameOf(row)}</LinkButton> : nameOf(row)}
              </Table.Th>
              {shown.map(([heading, cellOf]) => (
                <Table.Td key={heading} style={{ whiteSpace: 'nowrap' }}>
                  {cellOf(row) ?? '–'}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
