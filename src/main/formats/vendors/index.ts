import { cvat } from './cvat';
import { folder } from './folder';
import { groundTruth } from './ground-truth';
import { labelStudio } from './label-studio';

export const VENDORS = { folder, 'label-studio': labelStudio, cvat, 'ground-truth': groundTruth };
