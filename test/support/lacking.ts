/** For a test that lacks an optional part: says what to install, and in CI, fails. Returns the reason to skip. */
export function lacking(cure) {
  if (process.env.LABELPICK_REQUIRE_ALL) throw new Error(cure);
  console.warn(`Skipped: ${cure}`);
  return cure;
}
