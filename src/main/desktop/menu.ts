import { Menu, shell, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../api/contract';

export function installMenu(window: BrowserWindow, logFile: string): void {
  const isMac = process.platform === 'darwin';
  const item = (id: MenuCommand, label: string, key: string): MenuItemConstructorOptions => ({
    id,
    label,
    accelerator: `CmdOrCtrl+${key}`,
    click: () => window.webContents.send('command', id),
  });
  const separator = { type: 'separator' } as const;
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [
          item('new', 'New Project…', 'N'),
          item('open', 'Open Project…', 'O'),
          item('close', 'Recent Projects', 'Shift+O'),
          separator,
          { role: isMac ? 'close' : 'quit' },
        ],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          item('pool', 'Pool', '1'),
          item('select', 'Select', '2'),
          item('send', 'Label', '3'),
          item('receive', 'Labels Back', '4'),
          item('results', 'Results', '5'),
          separator,
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'togglefullscreen' },
        ],
      },
      { role: 'windowMenu' },
      { role: 'help', submenu: [{ label: 'Show the Log', click: () => shell.showItemInFolder(logFile) }] },
    ]),
  );
}
