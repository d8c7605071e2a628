import { useEffect, useRef, useState } from 'react';
import { textOf, type Hits } from '../../main/api/contract';
import { api } from '../engine/client';
import { showFailure } from '../engine/jobs';
import { useRunner } from '../engine/runner';
import type { Explorer } from '../explorer/use-explorer';
import { useWorkbench } from '../workbench/workbench';

const FIRST_LIMIT = 100;

interface Asked {
  words: string;
  limit: number;
}

const titleOf = ({ words }: Asked): string => `Search: ${words}`;

/** A search whose hits are the explorer's list, and go on being put in order while the user looks at them. */
export function useSearch(explorer: Explorer) {
  const { project } = useWorkbench().status;
  const runner = useRunner();
  const [listed, setListed] = useState<Asked>();
  const [notice, setNotice] = useState<string>();
  /** The hits of the running search are in view. */
  const isListed = useRef(false);

  const isShown = listed !== undefined && explorer.lens.filter.only?.title === titleOf(listed);
  // Once the user has left its list, nobody waits for the rest.
  useEffect(() => void (!isShown && isListed.current && runner.stop()), [isShown, runner]);
  useEffect(() => runner.stop, [runner]);

  function run(asked: Asked): void {
    isListed.current = false;
    const { where } = explorer.lens.filter;
    function show(hits: Hits): void {
      const only = { title: titleOf(asked), ids: hits.map(({ id }) => id) };
      if (isListed.current) return explorer.relist(only);
      isListed.current = true;
      setListed(asked);
      explorer.open({ filter: { scope: 'all', only, where }, sort: 'listed' });
    }
    setNotice(undefined);
    runner
      .run((call) => api.search({ project, ...asked, where }, call), {
        onProgress(progress) {
          if (progress.notice) setNotice(textOf(progress.notice));
          if (progress.hits) show(progress.hits);
        },
      })
      .then(show, showFailure);
  }

  return {
    runner,
    notice,
    isShown,
    start: (words: string): void => run({ words, limit: FIRST_LIMIT }),
    /** Undefined once it has given all that there are. */
    findMore:
      isShown && explorer.lens.filter.only?.ids.length === listed.limit
        ? (): void => run({ ...listed, limit: 2 * listed.limit })
        : undefined,
  };
}
