import { createContext, use, useState, type ReactNode } from 'react';
import type { AddRequest, Review } from '../../main/api/contract';
import { Dialog } from '../components/Dialog';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { Reviews } from './Reviews';

/** With none, the project's own are scanned again. */
type Inputs = Pick<AddRequest, 'pool' | 'labels' | 'features'>;

const AddContext = createContext<((inputs: Inputs) => void) | null>(null);

/** Adds to the project, and asks before any label changes. It outlives the Pool step, which a long scan may too. */
export function AddingProvider({ project, children }: { project: string; children: ReactNode }) {
  const { run } = useJobs();
  const [asked, setAsked] = useState<{ inputs: Inputs; reviews: Review[]; outdated: boolean }>();

  async function add(inputs: Inputs, accepted: Review[] = [], declined: Review[] = []): Promise<void> {
    setAsked(undefined);
    const added = await run('Reading the folders', (call) =>
      api.add({ project, ...inputs, accepted: accepted.map(({ token }) => token) }, call),
    );
    const reviews = (added?.reviews ?? []).filter(
      ({ saved, location }) => !saved && !declined.some((other) => other.location === location),
    );
    if (reviews.length > 0) setAsked({ inputs, reviews, outdated: accepted.length > 0 });
  }
  const close = (): void => setAsked(undefined);

  return (
    <AddContext value={(inputs) => void add(inputs)}>
      {children}
      <Dialog opened={asked !== undefined} onClose={close} title="Review these labels" size={720}>
        {asked && (
          <Reviews
            reviews={asked.reviews}
            outdated={asked.outdated}
            onAccept={(accepted, declined) => void add(asked.inputs, accepted, declined)}
            onClose={close}
          />
        )}
      </Dialog>
    </AddContext>
  );
}

export function useAdd(): (inputs: Inputs) => void {
  return use(AddContext) as (inputs: Inputs) => void;
}
