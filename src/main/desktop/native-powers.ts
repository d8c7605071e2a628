import {
  dialog,
  nativeTheme,
  powerSaveBlocker,
  shell,
  type BrowserWindow,
  type IpcMainInvokeEvent,
} from 'electron';
import { extensionsFor, PickRequest } from '../api/contract';

/** Answers the preload script, for the window's own top frame only. */
export function grantNativePowers(window: BrowserWindow): void {
  const { ipc, mainFrame } = window.webContents;
  const handle = (channel: string, answer: (argument: unknown) => unknown): void =>
    ipc.handle(channel, ({ senderFrame }: IpcMainInvokeEvent, argument: unknown) =>
      senderFrame?.frameTreeNodeId === mainFrame.frameTreeNodeId ? answer(argument) : null,
    );
  handle('pick', (request) => pick(window, PickRequest.parse(request)));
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
  { kind, title, suggestedName }: PickRequest,
): Promise<string | null> {
  if (kind === 'new') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      title,
      defaultPath: suggestedName,
      properties: ['createDirectory'],
    });
    return canceled ? null : filePath;
  }
  const extensions = extensionsFor(kind);
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    ...(extensions.length > 0
      ? {
          properties: ['openFile'],
          filters: [{ name: extensions.join(', '), extensions }],
        }
      : { properties: ['openDirectory'] }),
  });
  return filePaths.at(0) ?? null;
}
