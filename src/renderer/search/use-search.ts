import { useEffect, useRef, useState } from 'react';
import { finish, textOf, type Hits } from '../../main/api/contract';
import { ProgressFeed } from '../engine/background';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import type { Explorer } from '../explorer/use-explorer';
import { useWorkbench } from '../explorer/workbench';

const FIRST_LIMIT = 100;

interface Asked {
  words: string;
  limit: number;
}

const titleOf = ({ words }: Asked): string => `Search: ${words}`;

/** A search whose hits are the explorer's list, and go on being put in order while the user looks at them. */
export function useSearch(explorer: Explorer) {
  const { project } = useWorkbench().status;
  const { showFailure } = useJobs();
  const [feed] = useState(() => new ProgressFeed());
  const [listed, setListed] = useState<Asked>();
  const [notice, setNotice] = useState<string>();
  const running = useRef<{ controller: AbortController; isListed: boolean }>(null);
  const stop = (): void => running.current?.controller.abort();

  const isShown = listed !== undefined && explorer.lens.filter.only?.title === titleOf(listed);
  // Once the user has left its list, nobody waits for the rest.
  useEffect(
    () => void (!isShown && running.current?.isListed && running.current.controller.abort()),
    [isShown],
  );
  useEffect(() => () => running.current?.controller.abort(), []);

  async function run(asked: Asked): Promise<void> {
    stop();
    const own = { controller: new AbortController(), isListed: false };
    running.current = own;
    const { signal } = own.controller;
    const { where } = explorer.lens.filter;
    function show(hits: Hits): void {
      if (signal.aborted) return;
      const only = { title: titleOf(asked), ids: hits.map(({ id }) => id) };
      if (own.isListed) return explorer.relist(only);
      own.isListed = true;
      setListed(asked);
      explorer.open({ filter: { scope: 'all', only, where }, sort: 'listed' });
    }
    setNotice(undefined);
    try {
      const hits = await finish(api.search({ project, ...asked, where }, { signal }), (progress) => {
        feed.write(progress);
        if (progress.notice) setNotice(textOf(progress.notice));
        if (progress.hits) show(progress.hits);
      });
      show(hits);
    } catch (error) {
      if (!signal.aborted) showFailure(error);
    } finally {
      if (running.current === own) feed.write(null);
    }
  }

  return {
    feed,
    notice,
    isShown,
    stop,
    start: (words: string): void => void run({ words, limit: FIRST_LIMIT }),
    /** Undefined once it has given all that there are. */
    findMore:
      isShown && explorer.lens.filter.only?.ids.length === listed.limit
        ? (): void => void run({ ...listed, limit: 2 * listed.limit })
        : undefined,
  };
}
