export interface Allocator {
  _malloc(bytes: number): number;
  _free(address: number): void;
}

export interface Snapshot {
  readonly statics: Uint8Array;
  readonly heap: Uint8Array;
}

// The QuickJS build lays out its memory as static data, then a 5 MiB stack, then the heap.
const STACK_BYTES = 5 * 1024 * 1024;
const MARGIN = 4096;
const LARGER_THAN_ANY_GAP = 16 * 1024 * 1024;

/** Saves and restores the part of an idle instance's memory that is in use. */
export class Snapshots {
  readonly #memory: WebAssembly.Memory;
  readonly #allocator: Allocator;
  readonly #heapStart: number;

  /** Must be made before the instance allocates anything. */
  constructor(memory: WebAssembly.Memory, allocator: Allocator) {
    this.#memory = memory;
    this.#allocator = allocator;
    this.#heapStart = this.#heapEnd() - MARGIN;
    if (this.#heapStart < STACK_BYTES) throw new Error("this QuickJS build has an unknown memory layout");
  }

  take(): Snapshot {
    const heapEnd = this.#heapEnd() + MARGIN;
    const bytes = new Uint8Array(this.#memory.buffer);
    return {
      statics: bytes.slice(0, this.#heapStart + MARGIN - STACK_BYTES),
      heap: bytes.slice(this.#heapStart, heapEnd),
    };
  }

  restore({ statics, heap }: Snapshot): void {
    const bytes = new Uint8Array(this.#memory.buffer);
    bytes.set(statics);
    bytes.set(heap, this.#heapStart);
  }

  #heapEnd(): number {
    const address = this.#allocator._malloc(LARGER_THAN_ANY_GAP);
    this.#allocator._free(address);
    return address;
  }
}
