import { useState } from 'react';
import type { PickRequest } from '../../main/api/contract';
import type { SmallButtonProps } from '../components/buttons';
import { desktop } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { Observable, useObserved } from '../observable';
import { PathDialog } from './PathDialog';

const asked = new Observable<{ request: PickRequest; use: (path: string) => unknown } | null>(null);

/** Asks for a path with the system's dialog, or in a browser with `Picker`, and uses it unless the user cancels. */
export function pick(request: PickRequest, use: (path: string) => unknown): void {
  if (desktop) void desktop.pick(request).then((path) => path && use(path));
  else asked.set({ request, use });
}

/** Lists the engine's folders. */
export function Picker() {
  const question = useObserved(asked);
  const [folder, setFolder] = useState<string>();
  if (!question) return null;
  const answer = (path: string | null): void => {
    asked.set(null);
    if (path) question.use(path);
  };
  return <PathDialog request={question.request} folder={folder} onFolderChange={setFolder} onDone={answer} />;
}

interface PathButtonProps extends SmallButtonProps {
  ask: PickRequest;
  onPick: (path: string) => unknown;
}

/** For a job that starts from a path. */
export function PathButton({ ask, onPick, ...button }: PathButtonProps) {
  return <JobButton onClick={() => pick(ask, onPick)} {...button} />;
}
