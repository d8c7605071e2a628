import { useState } from 'react';
import {
  choicesAmong,
  type ReadingChoices,
  type Receipt,
  type ReceiveRequest,
} from '../../main/api/contract';
import { api } from '../engine/client';
import { run } from '../engine/jobs';
import { useRemedy } from '../messages/remedies';
import { useReadingChoices } from '../reading/use-reading-choices';

/** How the user wants a file to be taken. */
export type Choices = Pick<ReceiveRequest, 'annotator' | 'correct' | 'batch' | 'map'> & ReadingChoices;

export const PREVIEWING = 'Reading the labels';

interface OpenedFile {
  /** As the user named it. */
  file: string;
  choices: Choices;
  receipt: Receipt;
}

/** A vendor's file, from its preview to its acceptance. */
export function useReceiving(project: string) {
  const [opened, setOpened] = useState<OpenedFile>();
  /** The last that was given, even if it was refused. */
  const [given, setGiven] = useState<string>();
  /** Those whose preview is on its way. */
  const [wanted, setWanted] = useState<Choices>();
  const preview = (file: string, choices: Choices): Promise<Receipt | undefined> =>
    run(PREVIEWING, (call) => api.receive({ project, file, ...choices, dryRun: true }, call));

  /** A file that was discarded meanwhile stays so. */
  function update(file: string, choices: Choices, receipt: Receipt | undefined): void {
    if (receipt) setOpened((current) => (current?.file === file ? { file, choices, receipt } : current));
  }

  async function choose(change: Choices): Promise<void> {
    if (!opened) return;
    const choices = { ...(wanted ?? opened.choices), ...change };
    setWanted(choices);
    update(opened.file, choices, await preview(opened.file, choices));
    setWanted((current) => (current === choices ? undefined : current));
  }

  const { ask, askIfUnsure, dialog } = useReadingChoices(project);
  const readAs = (file: string) => (choices: ReadingChoices) =>
    void preview(file, choices).then((receipt) => setOpened(receipt && { file, choices, receipt }));
  useRemedy(
    'takeUnmarkedAsEmpty',
    given !== undefined && (() => readAs(given)({ ...opened?.choices, unmarkedEmpty: true })),
  );

  return {
    dialog,
    readOtherwise: (): void =>
      opened &&
      ask({ file: opened.file, choices: choicesAmong(opened.choices), onChosen: readAs(opened.file) }),
    receipt: opened?.receipt,
    /** The receipt is not yet that of the choices. */
    isBehind: wanted !== undefined,
    choices: wanted ?? opened?.choices ?? {},
    open: async (file: string): Promise<void> => {
      setOpened(undefined);
      setGiven(file);
      await askIfUnsure(file, readAs(file));
    },
    choose,
    accept: async (): Promise<void> => {
      if (!opened) return;
      const { file, choices, receipt } = opened;
      const request = { project, file, ...choices, expect: receipt.token };
      update(file, choices, await run('Saving the labels', (call) => api.receive(request, call)));
    },
    close: (): void => setOpened(undefined),
  };
}

export type Receiving = ReturnType<typeof useReceiving>;

/** What each question about a file is given. */
export type QuestionProps = Pick<Receiving, 'choices' | 'choose'> & { receipt: Receipt };
