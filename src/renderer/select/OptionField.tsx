import { DEFAULT_SUBSETS, type StrategyOptions } from '../../main/api/contract';
import { Choice } from '../fields/Choice';
import { NumberField } from '../fields/NumberField';
import { WantField } from './WantField';

interface Props {
  name: keyof StrategyOptions;
  /** Those that have labels. */
  classes: string[];
  options: StrategyOptions;
  onChange: (options: StrategyOptions) => void;
}

export function OptionField({ name, classes, options, onChange }: Props) {
  const set = (value?: string | number | string[]): void => onChange({ ...options, [name]: value });
  switch (name) {
    case 'aim':
      return (
        <Choice
          label="Aim for"
          choices={{
            classes: 'Every class equally',
            pool: 'Images like the pool',
            rare: 'What is rare in the pool',
          }}
          disabled={options.want !== undefined}
          value={options.aim}
          onChange={set}
        />
      );
    case 'want':
      return <WantField classes={classes} wanted={options.want} onChange={set} />;
    case 'utilityModel':
      return (
        <Choice
          label="Utility model"
          description="DeepSets is the paper's. It passes over classes that the labels lack."
          choices={{ coverage: 'Learned coverage', deepsets: 'DeepSets' }}
          value={options.utilityModel}
          onChange={(utilityModel) =>
            onChange({
              ...options,
              utilityModel,
              subsets: DEFAULT_SUBSETS[utilityModel],
              utilityFeatures: undefined,
            })
          }
        />
      );
    case 'solver':
      return (
        <Choice
          label="Solver"
          description="The knapsack programme is for pools of up to 2,000."
          choices={{ greedy: 'Greedy', knapsack: 'Knapsack programme' }}
          value={options.solver}
          onChange={set}
        />
      );
    case 'proxy':
      return (
        <Choice
          label="Proxy model"
          description="A network takes seconds for each subset. Lower their number first."
          choices={{ logistic: 'Logistic regression', cnn: 'Small CNN', lenet: 'LeNet' }}
          value={options.proxy}
          onChange={set}
        />
      );
    case 'utilityFeatures':
      if (options.utilityModel === 'coverage') return null;
      return (
        <Choice
          label="The utility model reads"
          choices={{
            principal: 'Principal components',
            plain: 'The features as they are',
            lenet: 'LeNet features',
          }}
          value={options.utilityFeatures}
          onChange={set}
        />
      );
    case 'subsets':
      return <NumberField label="Subsets" min={20} max={100_000} value={options.subsets} onCommit={set} />;
    case 'topK':
      return (
        <NumberField
          label="Top-k accuracy"
          description="A proxy is right if the class is among its k best."
          min={1}
          value={options.topK}
          onCommit={set}
        />
      );
    case 'beta':
      return (
        <NumberField
          label="Most uncertain images (β)"
          placeholder="All"
          min={1}
          value={options.beta}
          onCommit={set}
          onClear={set}
        />
      );
  }
}
