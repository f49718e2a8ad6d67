// Keeping requests from piling up.

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * Returns a function that runs `job`, never twice at once and with `rest` milliseconds between two
 * runs. Calls during a run earn one more. Its promise ends when no run is left.
 */
export function oneAtATime(job, rest = 0) {
  let running = null;
  let wanted = false;
  async function drain() {
    try {
      while (wanted) {
        wanted = false;
        await job();
        if (rest) await sleep(rest);
      }
    } finally {
      running = null;
    }
  }
  return () => {
    wanted = true;
    return (running ??= Promise.resolve().then(drain));
  };
}
