/** The simulator or the build is in no state to be judged. The message is the verdict's reason. */
export class UnhealthyError extends Error {
  override readonly name = 'UnhealthyError';
}
