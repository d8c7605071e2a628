// What a task gives the page. Its parts take and give labels through props alone, so that they can run without an engine.
import type { HotkeyItem } from '@mantine/hooks';
import type { ComponentType, ReactNode } from 'react';
import type { Explanation, Item, Label, LabelClass, Pricing } from '../../main/api/contract';

export const EMPTY_LABEL: Label = { tags: [], objects: [] };

export interface TaskPage {
  /** What the page reads of the task's rules. */
  rules: { priceKinds: Pricing['kind'][] };
  /** Labels one image, in the viewer. */
  Editor: ComponentType<EditorProps>;
  /** Labels the selected images, as far as that can be done without the viewer. */
  SelectionEditor: ComponentType<SelectionEditorProps>;
  /** Draws a label inside a `PictureLayer`. Without one, a label is shown in words. */
  Overlay?: ComponentType<OverlayProps>;
  /** The ways to settle annotators' differing answers. */
  ConflictEditor: ComponentType<ConflictEditorProps>;
  /** The editor's, for the list of shortcuts. */
  keys: [keys: string, action: string][];
  words: {
    /** For the button that adds a folder of such labels. */
    addFolder: string;
    /** What an image is likely to be, from its likeliest classes. */
    guess?: (likely: Explanation['likely']) => ReactNode;
  };
}

export interface EditorProps {
  /** Both are undefined while they load. */
  image: Item | undefined;
  label: Label | undefined;
  predicted: Label | null;
  classes: LabelClass[];
  /** A label in the making, which comes back as `label`. */
  onChange: (label: Label) => void;
  /** Undefined while nothing is changed. */
  onDiscard: (() => void) | undefined;
  /** `label` is finished. */
  onDone: () => void;
  /** A finished label, whatever there was before. */
  onGive: (label: Label) => void;
  /** Puts the editor's parts in their places. */
  children: (parts: EditorParts) => ReactNode;
}

export interface EditorParts {
  /** It lies over the picture, and is of its size. */
  canvas?: ReactNode;
  controls: ReactNode;
  hotkeys: HotkeyItem[];
}

export interface SelectionEditorProps extends Pick<EditorProps, 'classes' | 'onGive'> {
  /** Each class of their labels, and whether they all have it. */
  present: [name: string, isOnAll: boolean][];
  /** Puts one class on them or takes it off, and leaves their others. */
  onToggle: (name: string, isOn: boolean) => void;
  onOpenViewer: () => void;
}

export interface OverlayProps {
  label: Label;
  classes: LabelClass[];
}

export interface ConflictEditorProps extends Pick<
  SelectionEditorProps,
  'classes' | 'onGive' | 'onOpenViewer'
> {
  answers: { label: Label; words: string }[];
  /** The image, with a label drawn on it. */
  pictureWith: (label: Label) => ReactNode;
}
