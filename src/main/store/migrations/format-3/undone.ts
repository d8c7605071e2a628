export const UNDONE = `
  -- The rows of the deliveries that were undone, from which one can be restored. The last two have no ids.
  CREATE TABLE undone_acts AS SELECT * FROM acts WHERE false;
  CREATE TABLE undone_deliveries AS SELECT * FROM deliveries WHERE false;
  CREATE TABLE undone_statements AS SELECT * FROM statements WHERE false;
  CREATE TABLE undone_timings AS SELECT * FROM timings WHERE false;
  CREATE INDEX undone_statements_by_act ON undone_statements (act_id);
`;
