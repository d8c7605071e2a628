import { Group, Stack, Table, Text } from '@mantine/core';
import { group } from 'd3';
import { ANSWERS_FILE, type PageOrder } from '../../main/api/contract';
import { Hint } from '../components/text';
import { images } from '../format';

export function Instructions({ order }: { order: PageOrder }) {
  const examples = group(order.examples, (example) => example.class);
  return (
    <Stack gap="sm">
      <Text>
        Please {order.request}.{' '}
        {order.allowance
          ? 'The page says when the order’s money is spent.'
          : `There are ${images(order.images.length)}.`}
        {order.guesses.length > 0 &&
          ' Most come in grids, with a model’s guess, which is often wrong. Look at every one.'}
      </Text>
      <Text>
        This browser keeps your progress. When you stop, choose <b>Save the answers</b>, and send back the{' '}
        <code>{ANSWERS_FILE}</code> that it gives you. You can do that as often as you like.
      </Text>
      <Table aria-label="Classes">
        <Table.Tbody>
          {order.classes.map(({ name, description }) => (
            <Table.Tr key={name}>
              <Table.Th scope="row" fw={500}>
                {name}
                {description && <Hint fw={400}>{description}</Hint>}
              </Table.Th>
              <Table.Td>
                <Group gap={4} justify="flex-end">
                  {examples.get(name)?.map(({ source }) => (
                    <img key={source} src={source} alt="An example" height={80} loading="lazy" />
                  ))}
                </Group>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Stack>
  );
}
