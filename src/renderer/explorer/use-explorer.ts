import { useQuery } from '@tanstack/react-query';
import { union } from 'd3';
import { useEffect, useMemo, useRef, useState } from 'react';
import type { Decision, Label } from '../../main/api/contract';
import { api } from '../engine/client';
import { run, showFailure } from '../engine/jobs';
import { scoresQuery } from '../items/columns';
import { applyFilter, type Filter } from '../items/filter';
import { findingBehind, sortItems, type Sort } from '../items/sorting';
import { goTo, usePlace } from '../use-place';
import { useWorkbench } from '../workbench/workbench';
import { type Selection, beyond, NOTHING, selectionOf, within, withGesture, type Gesture } from './selection';

/** Which images are in view, and in what order. */
export interface Lens {
  filter: Filter;
  sort: Sort;
}

/** A list of images, in its own order. */
export function lensOn(title: string, ids: number[]): Lens {
  return { filter: { scope: 'all', only: { title, ids } }, sort: 'listed' };
}

/** A step's images: which are shown, which are selected, and what can be done with those. `usual` must not change. */
export function useExplorer(usual: Lens, budget: number) {
  const { status, items, edits } = useWorkbench();
  const place = usePlace();
  const [lens, setLens] = useState(usual);
  const [wanted, setSelection] = useState(NOTHING);
  const [viewer, setViewer] = useState<'viewing' | 'labeling' | null>(null);
  // Where the user was before stepping into a clip's frames.
  const [origin, setOrigin] = useState<{ lens: Lens; selection: Selection }>();
  // Images that are being tagged stay in view, though they may no longer pass the filter.
  const [held, setHeld] = useState(NOTHING.ids);
  const { sort } = lens;
  // A lasso on the map must take a whole cluster, and not just its ranked images.
  const isWider = place.view === 'map' && lens.filter.scope === 'ranked' && usual.filter.scope === 'ranked';
  const filter = useMemo(
    (): Filter => (isWider ? { ...lens.filter, scope: 'choosable' } : lens.filter),
    [isWider, lens.filter],
  );

  // What is selected there stays in view in the grid.
  const [lassoed, setLassoed] = useState(NOTHING.ids);
  if (isWider && lassoed !== wanted.ids) setLassoed(wanted.ids);
  const alsoShown = useMemo(
    () =>
      isWider
        ? held
        : union(
            held,
            [...lassoed].filter((id) => items.isInPool(id)),
          ),
    [isWider, held, lassoed, items],
  );

  const { data: scores } = useQuery(scoresQuery(status.project, findingBehind(sort, items)?.name));
  const listed = sort === 'listed' ? filter.only?.ids : undefined;
  const order = useMemo(
    () => (listed ? Int32Array.from(listed) : sortItems(items, sort, scores)),
    [items, sort, scores, listed],
  );
  const cut = filter.scope === 'batch' || filter.scope === 'selected' ? budget : 0;
  const shown = useMemo(
    () => applyFilter(order, items, filter, cut, alsoShown),
    [order, items, filter, cut, alsoShown],
  );
  const selection = useMemo(() => within(shown, wanted), [shown, wanted]);

  if (viewer && shown.length === 0) setViewer(null);

  function look(next: Lens): void {
    setLens(next);
    setSelection(NOTHING);
    setOrigin(undefined);
    setHeld(NOTHING.ids);
    setLassoed(NOTHING.ids);
  }

  const currentLens = useRef(lens);
  useEffect(() => void (currentLens.current = lens), [lens]);
  const acted = wanted.isReturn ? { ...wanted, cell: selection.cell } : selection;

  /** The selection stays in its place while its images change, and an undo returns to them. */
  function act<Result>(edit: (ids: number[], onUndo: () => void) => Result): Result {
    setSelection({ ...acted, isReturn: false });
    return edit(
      [...acted.ids],
      () => currentLens.current === lens && setSelection({ ...acted, isReturn: true }),
    );
  }

  function comeBack(): void {
    if (!origin) return;
    look(origin.lens);
    setSelection(origin.selection);
  }
  function open(next: Lens): void {
    look(next);
    goTo({ ...place, view: undefined });
  }
  const moveOn = (): void => setSelection(beyond(shown, acted));
  const openList = (title: string, ids: number[]): void => open(lensOn(title, ids));

  return {
    usual,
    lens,
    /** The lens's, as the view in use has it. */
    filter,
    budget,
    shown,
    selection,
    /** It changes when the user moves the selection. */
    moves: wanted,
    viewer,
    /** The viewer acts on the one image that it shows. */
    setViewer(next: typeof viewer): void {
      setViewer(next);
      if (!next) comeBack();
      else setSelection((current) => withGesture(shown, NOTHING, within(shown, current).cell, 'only'));
    },
    look,
    /** Also turns to the grid. */
    open,
    openList,
    /** Puts a list in another order, if it is still in view. The selection stays. */
    relist: (only: NonNullable<Filter['only']>): void =>
      setLens((now) =>
        now.filter.only?.title === only.title ? { ...now, filter: { ...now.filter, only } } : now,
      ),
    /** Shows one of a list, until the viewer closes or the user comes back. */
    visit(title: string, ids: number[], place: number): void {
      setOrigin(origin ?? { lens, selection });
      setLens(lensOn(title, ids));
      setSelection(withGesture(Int32Array.from(ids), NOTHING, place, 'only'));
    },
    comeBack: origin && comeBack,
    select: (cell: number, gesture: Gesture): void =>
      setSelection(withGesture(shown, selection, cell, gesture)),
    selectAll: (ids: Iterable<number> = shown): void => setSelection(selectionOf(shown, ids)),
    moveOn,
    decide: (decision: Decision | null): void => act((ids, onUndo) => edits.decide(ids, decision, onUndo)),
    excludeBursts: edits.excludeBursts,
    /** Labels the selection, and moves on. */
    give: (label: Label): void => {
      act((ids, onUndo) => edits.label(ids, label, onUndo));
      moveOn();
    },
    relabel: (id: number, complete: (saved: Label | null) => Label): Promise<boolean> =>
      act((_, onUndo) => edits.relabel(id, complete, onUndo)),
    tag: (name: string, isOn: boolean): void => {
      setHeld(union(held, acted.ids));
      act((ids, onUndo) => edits.tag(ids, name, isOn, onUndo));
    },
    showSimilar(): void {
      const ids = [...selection.ids];
      const title = ids.length > 1 ? 'More like these' : 'More like this';
      api.similar({ project: status.project, ids }).then((similar) => openList(title, similar), showFailure);
    },
    async startLabeling(): Promise<void> {
      const ids = await run('Choosing what to label first', (call) =>
        api.labelingOrder({ project: status.project }, call),
      );
      if (!ids) return;
      openList('To label, the most telling first', ids);
      setViewer('labeling');
    },
  };
}

export type Explorer = ReturnType<typeof useExplorer>;
