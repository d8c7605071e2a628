import { useEffect, useEffectEvent, useRef } from 'react';
import type { Desk } from './context';
import { shotsOf } from './GridTile';
import { reduce, type Action, type Sitting } from './reducer';

/** The pictures in view come first. */
const DELAY_MS = 100;

/** Loads the pictures that will show next if the person only says yes. */
export function usePreloading({ store, images, urlOf }: Desk, { history }: Sitting): void {
  // A browser may drop a picture that nothing holds.
  const held = useRef<HTMLImageElement[]>([]);
  const preload = useEffectEvent(() => {
    const yes: Action =
      history.now.view.kind === 'round'
        ? { kind: 'confirm', seconds: 0, unseen: [] }
        : { kind: 'give', label: null, seconds: 0 };
    const { view } = reduce(store.setting, store.sitting.value, yes).history.now;
    const urls =
      view.kind === 'round'
        ? view.round.screens[view.round.turn].tiles
            .flatMap((tile) => shotsOf(tile, view.round, images))
            .map(({ picture, crop }) => urlOf(picture, crop ? 'preview' : 'thumbnail'))
        : [images.get(view.kind === 'single' ? view.id : -1) ?? []]
            .flat()
            .map((image) => urlOf(image, 'preview'));
    held.current = urls.map((src) => Object.assign(new Image(), { src }));
  });
  const { view, commits } = history.now;
  const turn = view.kind === 'round' ? view.round.turn : undefined;
  useEffect(() => {
    const timer = setTimeout(preload, DELAY_MS);
    return () => clearTimeout(timer);
  }, [commits, turn]);
}
