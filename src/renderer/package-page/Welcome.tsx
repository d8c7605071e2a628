import { Button, FileButton, Group, TextInput, Title } from '@mantine/core';
import { useState, type FormEvent } from 'react';
import { ANSWERS_FILE, AnswersFile, type PageOrder } from '../../main/api/contract';
import { Page } from '../components/Card';
import { Instructions } from './Instructions';
import { answersIn, lastAnnotator, openNotebook, type Notebook } from './notebook';

export function Welcome({ order, onOpen }: { order: PageOrder; onOpen: (notebook: Notebook) => void }) {
  const [name, setName] = useState(lastAnnotator(order));
  const [error, setError] = useState<string>();

  function start(event: FormEvent): void {
    event.preventDefault();
    // A number alone is what other tools call whoever uses them.
    if (/\p{L}/u.test(name)) void openNotebook(order, name.trim()).then(onOpen);
    else setError('Please give your name, so that your answers are told from other people’s.');
  }

  async function resume(chosen: File): Promise<void> {
    const file = await chosen
      .text()
      .then((text) => AnswersFile.parse(JSON.parse(text)))
      .catch(() => undefined);
    const answers = file ? answersIn(file, order) : [];
    if (file && answers.length > 0) onOpen(await openNotebook(order, file.annotator, answers));
    else
      setError(
        `${chosen.name} has no answers to this package. Choose an ${ANSWERS_FILE} that this page has saved.`,
      );
  }

  return (
    <Page label="Instructions" width={760}>
      <Title order={1} size="h3" mt="md">
        {order.title}
      </Title>
      <Group component="form" align="flex-start" onSubmit={start}>
        <TextInput
          aria-label="Your name"
          placeholder="Your name"
          autoFocus
          flex={1}
          value={name}
          error={error}
          onChange={({ target }) => setName(target.value)}
        />
        <Button type="submit">Start</Button>
        <FileButton
          accept=".json"
          inputProps={{ 'aria-label': 'Saved answers' }}
          onChange={(chosen) => void (chosen && resume(chosen))}
        >
          {(button) => (
            <Button variant="default" {...button}>
              Go on from saved answers
            </Button>
          )}
        </FileButton>
      </Group>
      <Instructions order={order} />
    </Page>
  );
}
