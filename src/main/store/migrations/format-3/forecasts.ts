export const FORECASTS = `
  -- Format 2 forecast plain accuracy alone.
  UPDATE batches SET forecast = json_insert(forecast, '$.measure', 'accuracy') WHERE json_type(forecast) = 'object';
`;
