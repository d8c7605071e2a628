import { join } from 'node:path';
import { BrowserWindow, nativeTheme } from 'electron';

/** A window that can show the engine's page and do nothing else. */
export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'labelpick',
    width: 1360,
    height: 860,
    minWidth: 960,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#242424' : '#ffffff',
    autoHideMenuBar: true,
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      // Chromium would download dictionaries.
      spellcheck: false,
      // In memory only: the launch's token and thumbnails of private images stay off the disk.
      partition: 'labelpick',
    },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.session.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  return window;
}
