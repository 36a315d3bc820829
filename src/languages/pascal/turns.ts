/** Runs tasks one at a time, in the order that they are given. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  take<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#last.then(task);
    this.#last = result.catch(() => {});
    return result;
  }
}
