import { Button, Modal, Table, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconAlertTriangle } from '@tabler/icons-react';
import { number } from '../format';

interface Props {
  title: string;
  explanation: string;
  problems: { path: string; reason: string }[];
}

const MOST_LISTED = 500;

/** A button that opens the list. With no problems there is nothing. */
export function ProblemList({ title, explanation, problems }: Props) {
  const [opened, { open, close }] = useDisclosure();
  if (problems.length === 0) return null;
  return (
    <>
      <Button
        variant="default"
        size="compact-sm"
        fz="xs"
        w="fit-content"
        leftSection={<IconAlertTriangle size={14} color="var(--mantine-color-orange-7)" />}
        onClick={open}
      >
        {title}
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        title={title}
        size="xl"
        closeButtonProps={{ 'aria-label': 'Close' }}
      >
        <Text size="sm" c="dimmed" mb="sm">
          {explanation}
          {problems.length > MOST_LISTED &&
            ` These are the first ${number(MOST_LISTED)}; the command line lists all, with --json.`}
        </Text>
        <Table
          data={{
            head: ['File', 'Why'],
            body: problems.slice(0, MOST_LISTED).map(({ path, reason }) => [path, reason]),
          }}
          style={{ overflowWrap: 'anywhere' }}
          layout="fixed"
        />
      </Modal>
    </>
  );
}
