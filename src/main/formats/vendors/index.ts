import { cvat } from './cvat';
import { groundTruth } from './ground-truth';
import { labelStudio } from './label-studio';
import { mturk } from './mturk';
import { folder } from './sheet';

export const VENDORS = { folder, 'label-studio': labelStudio, cvat, 'ground-truth': groundTruth, mturk };
