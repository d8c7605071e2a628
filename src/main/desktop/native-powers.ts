import { dirname, join } from 'node:path';
import { app, dialog, nativeTheme, powerSaveBlocker, shell, type BrowserWindow } from 'electron';
import { extensionsFor, PickRequest } from '../api/contract';
import { savedState, saveState } from './window-state';

/** Answers the preload script, for the window's own top frame only. */
export function grantNativePowers(window: BrowserWindow): void {
  const { ipc, mainFrame } = window.webContents;
  const handle = (channel: string, answer: (argument: unknown) => unknown): void =>
    ipc.handle(channel, ({ senderFrame }, argument: unknown) =>
      senderFrame?.frameTreeNodeId === mainFrame.frameTreeNodeId ? answer(argument) : null,
    );
  // Since Electron 43 a dialog that is given no folder opens in Downloads, and not where the last one was.
  handle('pick', async (request) => {
    const path = await pick(window, PickRequest.parse(request), savedState().folder ?? app.getPath('home'));
    if (path) saveState({ folder: dirname(path) });
    return path;
  });
  handle('reveal', (path) => shell.showItemInFolder(String(path)));

  handle('colours', (scheme) => {
    // Choosing what the system has is the way back to following it.
    nativeTheme.themeSource = 'system';
    if (nativeTheme.shouldUseDarkColors !== (scheme === 'dark'))
      nativeTheme.themeSource = scheme === 'dark' ? 'dark' : 'light';
  });

  let blocker: number | undefined;
  function showProgress(share: unknown): void {
    const isWorking = typeof share === 'number';
    window.setProgressBar(isWorking ? share : -1);
    if (isWorking) blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (blocker !== undefined) powerSaveBlocker.stop(blocker);
    if (!isWorking) blocker = undefined;
  }
  handle('progress', showProgress);
  // A page that is loaded again has no job, and will not say so.
  window.webContents.on('did-navigate', () => showProgress(null));
}

async function pick(
  window: BrowserWindow,
  { kind, title, suggestedName = '' }: PickRequest,
  folder: string,
): Promise<string | null> {
  if (kind === 'new') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      title,
      defaultPath: join(folder, suggestedName),
      properties: ['createDirectory'],
    });
    return canceled ? null : filePath;
  }
  const extensions = extensionsFor(kind);
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    defaultPath: folder,
    ...(extensions.length > 0
      ? {
          properties: ['openFile'],
          filters: [{ name: extensions.join(', '), extensions }],
        }
      : { properties: ['openDirectory'] }),
  });
  return filePaths.at(0) ?? null;
}
