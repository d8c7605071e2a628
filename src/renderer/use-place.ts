import { useSyncExternalStore } from 'react';
import { placeFromHash, placeToHash, type Place } from '../main/api/contract';

function subscribe(onChange: () => void): () => void {
  window.addEventListener('hashchange', onChange);
  return () => window.removeEventListener('hashchange', onChange);
}

export function usePlace(): Place {
  return placeFromHash(useSyncExternalStore(subscribe, () => location.hash));
}

export function goTo(place: Place): void {
  location.hash = placeToHash(place);
}

export function goToStep(step: Place['step']): void {
  goTo({ project: placeFromHash(location.hash).project, step });
}
