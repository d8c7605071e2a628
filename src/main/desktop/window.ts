import { join } from 'node:path';
import { BrowserWindow, nativeTheme, screen } from 'electron';
import { savedState, saveState } from './window-state';

/** A window that can show the engine's page and do nothing else. */
export function createWindow(): BrowserWindow {
  const { width, height, maximized, colours } = savedState();
  const room = screen.getPrimaryDisplay().workAreaSize;
  nativeTheme.themeSource = colours;
  const window = new BrowserWindow({
    title: 'labelpick',
    icon: join(import.meta.dirname, '../../resources/icon.png'),
    // The place is left to the system, since screens come and go.
    width: Math.min(width, room.width),
    height: Math.min(height, room.height),
    minWidth: 960,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#242424' : '#ffffff',
    autoHideMenuBar: true,
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
      // In memory only: the launch's token and thumbnails of private images stay off the disk.
      partition: 'labelpick',
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => {
    const { width, height } = window.getNormalBounds();
    saveState({ width, height, maximized: window.isMaximized(), colours: nativeTheme.themeSource });
  });

  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.session.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  webContents.session.setPermissionCheckHandler(() => false);
  return window;
}
