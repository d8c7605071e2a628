// What a task gives the page. Its parts take and give labels through props alone, so that they can run without an engine.
import type { HotkeyItem } from '@mantine/hooks';
import type { ComponentType, ReactNode } from 'react';
import type { Explanation, Item, Label, LabelClass, Mask, Pricing, Prompt } from '../../main/api/contract';
import type { Step, WorkingLabel } from './steps';

export interface TaskPage {
  /** What the page reads of the task's rules. */
  rules: { priceKinds: Pricing['kind'][] };
  /** Labels one image. */
  Editor: ComponentType<EditorProps>;
  /** Labels the selected images, as far as that can be done without the viewer. */
  SelectionEditor: ComponentType<SelectionEditorProps>;
  /** Draws a label inside a `PictureLayer`. Without one, a label is shown in words. */
  Overlay?: ComponentType<OverlayProps>;
  /** The ways to settle annotators' differing answers. */
  ConflictEditor: ComponentType<ConflictEditorProps>;
  grid: {
    /** For a screen of the tags or the objects that are taken for one class. */
    parts: (name: string) => GridWords;
    /** For a screen of whole images, after their parts. Without it, a label is just one part. */
    lastLook?: GridWords & { takesClasses: boolean };
  };
  /** The editor's, for the list of shortcuts. */
  keys: [keys: string, action: string][];
  words: {
    /** For the button that adds a folder of such labels. */
    addFolder: string;
    /** What an object is called, if a label has any. */
    object?: [one: string, many: string];
    /** What an image is likely to be, from its likeliest classes. */
    guess?: (likely: Explanation['likely']) => ReactNode;
  };
}

export interface GridWords {
  question: string;
  /** What to do about an exception. */
  advice: string;
  /** On an exception that has been given no class. */
  bareMark: string;
}

export interface EditorProps {
  /** Undefined while it loads. */
  image: Pick<Item, 'id' | 'width' | 'height'> | undefined;
  working: WorkingLabel;
  predicted: Label | null;
  classes: LabelClass[];
  mayAddClasses: boolean;
  /** The class of the next object, once one has been chosen. */
  pen: string | undefined;
  /** A package's page has none. */
  assistant?: Assistant;
  /** The images that come next. */
  upcoming: number[];
  /** It comes back in `working`. */
  onStep: (step: Step) => void;
  onPen: (name: string) => void;
  /** Undefined while nothing is changed. */
  onDiscard: (() => void) | undefined;
  /** The working label is finished. */
  onDone: () => void;
  /** A finished label, whatever there was before. */
  onGive: (label: Label) => void;
  /** Puts the editor's parts in their places. */
  children: (parts: EditorParts) => ReactNode;
}

/** What the engine's models can do for an editor. */
export interface Assistant {
  /** Undefined unless the project's own model finds objects. It gives nothing if it fails or is stopped. */
  guess?: (id: number) => Promise<Label | undefined>;
  /** Until then, `setUp` offers to get what that needs. */
  canOutline: boolean;
  setUp: () => void;
  /** Does the slow part for these images, in this order. */
  prepare: (ids: number[]) => void;
  outline: (id: number, prompt: Prompt) => Promise<Mask | undefined>;
}

export interface EditorParts {
  /** It lies over the picture, and is of its size. */
  canvas?: ReactNode;
  controls: ReactNode;
  hotkeys: HotkeyItem[];
  /** What a class's digit does. */
  onClass: (name: string) => void;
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
  answers: { label: Label; words: string; annotators: string[] }[];
  /** The image, with a label drawn on it. */
  pictureWith: (label: Label) => ReactNode;
}
