import { createTheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 7,
  defaultRadius: 'md',
  fontFamily: 'Inter, system-ui, -apple-system, "Segoe UI", sans-serif',
  headings: { fontWeight: '600' },
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    InputWrapper: { defaultProps: { inputWrapperOrder: ['label', 'input', 'description', 'error'] } },
    Menu: { defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false } },
    Modal: {
      defaultProps: { closeButtonProps: { 'aria-label': 'Close' } },
      styles: { title: { fontWeight: 600 } },
    },
    Popover: { defaultProps: { shadow: 'md' } },
  },
});

/** Mantine's own dimmed text, errors and light buttons are too faint to meet WCAG's contrast. */
export const cssVariablesResolver: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': '#656d76',
    '--mantine-color-indigo-light': colors.indigo[0],
    '--mantine-color-indigo-light-hover': colors.indigo[1],
    '--canvas': colors.gray[0],
    '--line': colors.gray[3],
    '--accent': colors.indigo[7],
    '--mantine-color-error': colors.red[9],
  },
  dark: {
    '--mantine-color-dimmed': '#a0a4aa',
    '--canvas': colors.dark[8],
    '--line': colors.dark[5],
    '--accent': colors.indigo[3],
    '--mantine-color-error': colors.red[4],
  },
});
