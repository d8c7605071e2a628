import type { Authority } from '../domain/label';
import type { Contents, TaskTraits } from '../domain/task';

export interface DatasetImage {
  split: 'train' | 'test';
  contents: Contents;
  authority: Authority;
  /** Within the pool, or a label folder. */
  path: string;
  /** Within the dataset. Empty for a row of features. */
  file: string;
  width: number;
  height: number;
}

export interface DatasetFormat {
  fits(task: TaskTraits): boolean;
  /** The classes are sorted. */
  layout(classes: string[]): {
    folderOf(image: Omit<DatasetImage, 'file'>): string;
    /** The files beside the images, by their paths. */
    documents(images: DatasetImage[]): Record<string, string>;
  };
}
