/** The SDK waits for ever on a silent connection unless it is told otherwise. Its retries back off with jitter. */
export const SDK_CONFIG = {
  maxAttempts: 4,
  requestHandler: { connectionTimeout: 5_000, socketTimeout: 60_000 },
};

/** For `.catch()`: the named AWS errors are an answer, null, and all others stay errors. */
export function nullOn(...names: string[]): (error: Error) => null {
  return (error) => {
    if (names.includes(error.name)) return null;
    throw error;
  };
}
