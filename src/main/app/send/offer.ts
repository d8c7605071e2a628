import { taskOf } from '../../../tasks';
import { VENDORS } from '../../formats/vendors';
import { predictionSource } from '../../store/predictions';
import type { Project } from '../../store/project';
import { modelTermsOf } from '../results/metric';
import { PROJECT_FORMATS, VENDOR_FORMATS, type FormatsOnOffer } from './contract';

export function formatsOnOffer({ db }: Project): FormatsOnOffer {
  const [{ formats }, model] = [taskOf(db), modelTermsOf(db)];
  const canGuess = Boolean(model ?? predictionSource(db));
  // A dataset that is another format under a second name is offered once, under that format's.
  const datasets = new Map(Object.entries(formats.datasets).map(([name, format]) => [format, name]));
  const names = [...datasets.values(), 'features', ...(model ? ['predictions', 'model'] : [])];
  return {
    vendors: VENDOR_FORMATS.filter((name) => VENDORS[name].serves?.(formats) ?? true).map((name) => ({
      name,
      caution: VENDORS[name].caution,
      prelabels: canGuess && VENDORS[name].takesPrelabels(formats),
    })),
    exports: PROJECT_FORMATS.filter((name) => names.includes(name)),
  };
}
