import { createContext, use, useCallback, useState, type ReactNode } from 'react';
import type { Desktop, PickRequest } from '../../main/api/contract';
import type { SmallButtonProps } from '../components/buttons';
import { desktop } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { PathDialog } from './PathDialog';

type AskForPath = Desktop['pick'];

const PickContext = createContext<AskForPath | null>(null);

/** Asks for a path with the system's dialog, or in a browser, with one that lists the engine's folders. */
export function PickerProvider({ children }: { children: ReactNode }) {
  const [asked, setAsked] = useState<{ request: PickRequest; answer: (path: string | null) => void }>();
  const [lastFolder, setLastFolder] = useState<string>();
  const pickInPage: AskForPath = useCallback(
    (request) => new Promise((answer) => setAsked({ request, answer })),
    [],
  );

  return (
    <PickContext value={desktop?.pick ?? pickInPage}>
      {children}
      {asked && (
        <PathDialog
          request={asked.request}
          folder={lastFolder}
          onFolderChange={setLastFolder}
          onDone={(path) => {
            asked.answer(path);
            setAsked(undefined);
          }}
        />
      )}
    </PickContext>
  );
}

/** Returns a function that asks for a path, and uses it unless the user cancels. */
export function usePicker(): (request: PickRequest, use: (path: string) => unknown) => void {
  const pick = use(PickContext) as AskForPath;
  return (request, use) => void pick(request).then((path) => path && use(path));
}

interface PathButtonProps extends SmallButtonProps {
  ask: PickRequest;
  onPick: (path: string) => unknown;
}

/** For a job that starts from a path. */
export function PathButton({ ask, onPick, ...button }: PathButtonProps) {
  const pick = usePicker();
  return <JobButton onClick={() => pick(ask, onPick)} {...button} />;
}
