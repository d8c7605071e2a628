import { useState } from 'react';
import type { Receipt, ReceiveRequest } from '../../main/api/contract';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';

/** How the user wants a file to be taken. */
export type Choices = Pick<ReceiveRequest, 'annotator' | 'batch' | 'map'>;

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

  return {
    receipt: reading?.receipt,
    choices: wanted ?? reading?.choices ?? {},
    open: async (file: string): Promise<void> => {
      setReading(undefined);
      const receipt = await preview(file, {});
      setReading(receipt && { file, choices: {}, receipt });
    },
    choose: async (change: Choices): Promise<void> => {
      if (!reading) return;
      const choices = { ...(wanted ?? reading.choices), ...change };
      setWanted(choices);
      update(reading.file, choices, await preview(reading.file, choices));
      setWanted((current) => (current === choices ? undefined : current));
    },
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
