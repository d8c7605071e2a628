import { useSessionStorage } from '@mantine/hooks';

/** A vendor's file that was given in the Pool step, and raises a question that only Labels back asks. */
export function useHandedFile() {
  return useSessionStorage<string | null>({ key: 'file handed over', defaultValue: null });
}
