import { useState } from 'react';
import {
  choicesAmong,
  type ReadingChoices,
  type Receipt,
  type ReceiveRequest,
} from '../../main/api/contract';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { useRemedy } from '../messages/remedies';
import { useReadingChoices } from '../reading/use-reading-choices';

/** How the user wants a file to be taken. */
export type Choices = Pick<ReceiveRequest, 'annotator' | 'correct' | 'batch' | 'map'> & ReadingChoices;

export const PREVIEWING = 'Reading the labels';

interface Reading {
  /** As the user named it. */
  file: string;
  choices: Choices;
  receipt: Receipt;
}

/** A vendor's file, from its preview to its acceptance. */
export function useReceiving(project: string) {
  const { run } = useJobs();
  const [reading, setReading] = useState<Reading>();
  /** Those whose preview is on its way. */
  const [wanted, setWanted] = useState<Choices>();
  const preview = (file: string, choices: Choices): Promise<Receipt | undefined> =>
    run(PREVIEWING, (call) => api.receive({ project, file, ...choices, dryRun: true }, call));

  /** A file that was discarded meanwhile stays so. */
  function update(file: string, choices: Choices, receipt: Receipt | undefined): void {
    if (receipt) setReading((current) => (current?.file === file ? { file, choices, receipt } : current));
  }

  async function choose(change: Choices): Promise<void> {
    if (!reading) return;
    const choices = { ...(wanted ?? reading.choices), ...change };
    setWanted(choices);
    update(reading.file, choices, await preview(reading.file, choices));
    setWanted((current) => (current === choices ? undefined : current));
  }
  useRemedy('takeUnmarkedAsEmpty', reading && (() => choose({ unmarkedEmpty: true })));

  const { ask, askIfUnsure, dialog } = useReadingChoices(project);
  const readAs = (file: string) => (choices: ReadingChoices) =>
    void preview(file, choices).then((receipt) => setReading(receipt && { file, choices, receipt }));

  return {
    dialog,
    readOtherwise: (): void =>
      reading &&
      ask({ file: reading.file, choices: choicesAmong(reading.choices), onChosen: readAs(reading.file) }),
    receipt: reading?.receipt,
    choices: wanted ?? reading?.choices ?? {},
    open: async (file: string): Promise<void> => {
      setReading(undefined);
      await askIfUnsure(file, readAs(file));
    },
    choose,
    accept: async (): Promise<void> => {
      if (!reading) return;
      const { file, choices, receipt } = reading;
      const request = { project, file, ...choices, expect: receipt.token };
      update(file, choices, await run('Saving the labels', (call) => api.receive(request, call)));
    },
    close: (): void => setReading(undefined),
  };
}

export type Receiving = ReturnType<typeof useReceiving>;

/** What each question about a file is given. */
export type QuestionProps = Pick<Receiving, 'choices' | 'choose'> & { receipt: Receipt };
