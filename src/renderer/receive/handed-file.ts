// A vendor's file that was given in the Pool step, and raises a question that only Labels back asks.
import { useEffect, useEffectEvent } from 'react';
import { goTo } from '../use-place';

const HANDED = 'file handed over';
let waiting: string | undefined;

export function handOver(project: string, file: string): void {
  waiting = file;
  goTo({ project, step: 'receive' });
  window.dispatchEvent(new Event(HANDED));
}

export function useHandedFile(open: (file: string) => void): void {
  const take = useEffectEvent(() => {
    if (waiting !== undefined) open(waiting);
    waiting = undefined;
  });
  useEffect(() => {
    const onHanded = (): void => take();
    onHanded();
    window.addEventListener(HANDED, onHanded);
    return () => window.removeEventListener(HANDED, onHanded);
  }, []);
}
