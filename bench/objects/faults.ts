export async function measureFaults() {}
