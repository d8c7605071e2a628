import { createContext, use, useState, type ReactNode } from 'react';
import {
  choicesAmong,
  type AddRequest,
  type ReadingChoices,
  type LabelFileReview,
} from '../../main/api/contract';
import { Dialog } from '../dialogs/Dialog';
import { api } from '../engine/client';
import { run } from '../engine/jobs';
import { useRemedy } from '../messages/remedies';
import { useReadingChoices } from '../reading/use-reading-choices';
import { Reviews } from './Reviews';

/** With none, the project's own are scanned again. */
type Inputs = Omit<AddRequest, 'project' | 'dryRun' | 'accepted'>;

const AddContext = createContext<((inputs: Inputs) => void) | null>(null);

/** Adds to the project, and shows labels before they are taken. It outlives the Pool step, which a long scan may too. */
export function AddingProvider({ project, children }: { project: string; children: ReactNode }) {
  const reading = useReadingChoices(project);
  const [asked, setAsked] = useState<{ inputs: Inputs; reviews: LabelFileReview[]; outdated: boolean }>();
  const [tried, setTried] = useState<Inputs>({});

  async function add(
    inputs: Inputs,
    accepted: LabelFileReview[] = [],
    declined: LabelFileReview[] = [],
  ): Promise<void> {
    setAsked(undefined);
    setTried(inputs);
    if (!inputs.labels) reading.forget();
    const request = { project, ...inputs, accepted: accepted.map(({ token }) => token) };
    const added = await run('Reading the folders', (call) => api.add(request, call), {
      withBuiltIn:
        (inputs.quality ?? inputs.features)
          ? undefined
          : (call) => api.add({ ...request, features: 'builtin' }, call),
    });
    const reviews = (added?.reviews ?? []).filter(
      ({ saved, location }) => !saved && !declined.some((other) => other.location === location),
    );
    if (reviews.length > 0) setAsked({ inputs, reviews, outdated: accepted.length > 0 });
  }
  const close = (): void => setAsked(undefined);

  const addAs = (labels: string) => (choices: ReadingChoices) => void add({ labels, ...choices });
  const start = (inputs: Inputs): void =>
    void (inputs.labels ? reading.askIfUnsure(inputs.labels, addAs(inputs.labels)) : add(inputs));
  useRemedy('scanAgain', () => add({}));
  // A scan that needs DINOv2 asks for it.
  useRemedy('setUpDinov2', () => add({}));
  useRemedy('setUpDinov2Base', () => add({}));
  useRemedy('renewFeatures', () => add({ renewFeatures: true }));
  useRemedy('useDinov2', () => add({ quality: 'balanced' }));
  useRemedy('useBuiltInFeatures', () => add({ ...tried, quality: undefined, features: 'builtin' }));

  return (
    <AddContext value={start}>
      {children}
      <Dialog opened={asked !== undefined} onClose={close} title="Review these labels" size={720}>
        {asked && (
          <Reviews
            reviews={asked.reviews}
            outdated={asked.outdated}
            onAccept={(accepted, declined) => void add(asked.inputs, accepted, declined)}
            onChoose={(file) =>
              reading.ask({ file, choices: choicesAmong(asked.inputs), onChosen: addAs(file) })
            }
            onClose={close}
          />
        )}
      </Dialog>
      {reading.dialog}
    </AddContext>
  );
}

export function useAdd(): (inputs: Inputs) => void {
  return use(AddContext) as (inputs: Inputs) => void;
}
