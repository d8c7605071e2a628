import { useState } from 'react';
import { Dialog } from '../dialogs/Dialog';
import { api } from '../engine/client';
import { run } from '../engine/jobs';
import { useRemedy } from '../messages/remedies';
import { isClear, ReadingForm, type ReadingQuestion } from './ReadingForm';

/** Asks how to read a file of labels. Whoever uses it puts `dialog` on the page. */
export function useReadingChoices(project: string) {
  const [question, ask] = useState<ReadingQuestion>();
  const close = (): void => ask(undefined);
  const [last, setLast] = useState<ReadingQuestion>();
  useRemedy('chooseEncoding', last && (() => ask(last)));
  return {
    ask,
    /** What fails from now on is not about the last file. */
    forget: (): void => setLast(undefined),
    /** Goes on at once if the file's columns are clear. */
    askIfUnsure: async (file: string, onChosen: ReadingQuestion['onChosen']): Promise<void> => {
      setLast({ file, choices: {}, onChosen });
      const table = await run('Reading the labels', (call) => api.previewTable({ project, file }, call));
      if (table === undefined) return;
      if (isClear(table)) onChosen({});
      else ask({ file, choices: {}, onChosen });
    },
    dialog: (
      <Dialog opened={question !== undefined} onClose={close} title="How to read it" size={820}>
        {question && <ReadingForm question={question} onClose={close} />}
      </Dialog>
    ),
  };
}
