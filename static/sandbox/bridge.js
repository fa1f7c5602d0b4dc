// Connects the engine's wasm to Pyodide in the sandbox's worker. `src/worker/wasm.rs` and
// `static/python/searchlab/channel.py` are its two ends.

/** The directory that contains the Python package `searchlab`. */
const PACKAGE_DIRECTORY = "/searchlab";
const WASM_PAGE_BYTES = 65_536;
/** The interval at which running Python code is interrupted, so that the engine can check its limits. */
const TIMER_MILLISECONDS = 40;
/**
 * CPython polls for signals every few microseconds, so only some polls read the clock. Each poll reads the buffer three
 * times and discards a signal from the third, so this must not be a multiple of 3.
 */
const BUFFER_READS_PER_CLOCK_READ = 31;
const SIGINT = 2;
/**
 * CPython measures recursion on the stack in linear memory. The browser's own stack grows about three times as fast,
 * has about 500 kB in a worker, and cannot overflow without destroying the interpreter.
 */
const C_STACK_BYTES = 120_000;
/** The id of `tp_dealloc` in CPython's stable ABI. */
const DEALLOCATOR_SLOT = 52;

/**
 * Returns a module whose export `call` calls the import `env.f` with 256 more bytes on the stack of `env.sp`.
 * @returns {WebAssembly.Module}
 */
function compileStackFrameWrapper() {
  /** @type {(bytes: number[]) => number[]} */
  const prefixLength = (bytes) => [bytes.length, ...bytes];
  /** @type {(name: string) => number[]} */
  const encodeName = (name) => prefixLength([...new TextEncoder().encode(name)]);
  /** @type {(opcode: number) => number[]} `global.get 0; i32.const 256; opcode; global.set 0` */
  const moveStackPointer = (opcode) => [0x23, 0, 0x41, 0x80, 0x02, opcode, 0x24, 0];
  const [i32, subtract, add] = [0x7f, 0x6b, 0x6a];
  const callImport = [0x20, 0, 0x10, 0];
  const functionImport = [...encodeName("env"), ...encodeName("f"), 0, 0];
  const globalImport = [...encodeName("env"), ...encodeName("sp"), 3, i32, 1];
  const body = [0, ...moveStackPointer(subtract), ...callImport, ...moveStackPointer(add), 0x0b];
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const typeSection = [1, ...prefixLength([1, 0x60, 1, i32, 0])];
  const importSection = [2, ...prefixLength([2, ...functionImport, ...globalImport])];
  const functionSection = [3, ...prefixLength([1, 0])];
  const exportSection = [7, ...prefixLength([1, ...encodeName("call"), 0, 1])];
  const codeSection = [10, ...prefixLength([1, ...prefixLength(body)])];
  const sections = [header, typeSection, importSection, functionSection, exportSection, codeSection];
  return new WebAssembly.Module(new Uint8Array(sections.flat()));
}

/**
 * Makes CPython detect deep recursion in C before the browser's stack overflows.
 *
 * CPython frees a long chain of objects, such as nodes and their parents, in pieces once its stack is nearly full. The
 * deallocators of the types at `typeAddresses` use almost none of that stack, so each is given a frame on it.
 * @param {any} runtime Pyodide's Emscripten module.
 * @param {Iterable<number>} typeAddresses
 * @returns {void}
 */
function protectStack(runtime, typeAddresses) {
  const { wasmTable, ___stack_pointer: sp } = runtime;
  const wrapper = compileStackFrameWrapper();
  for (const address of typeAddresses) {
    const index = runtime._PyType_GetSlot(address, DEALLOCATOR_SLOT);
    wasmTable.set(index, new WebAssembly.Instance(wrapper, { env: { f: wasmTable.get(index), sp } }).exports.call);
  }
  const threadState = runtime._PyThreadState_Get();
  runtime._PyUnstable_ThreadState_SetStackProtection(threadState, sp.value - C_STACK_BYTES, C_STACK_BYTES);
}

/**
 * Makes an allocation fail if the interpreter's memory would exceed `maxBytes`. The engine's memory is unaffected,
 * because it grows by an instruction.
 * @param {number} maxBytes
 * @returns {{isExhausted: boolean}} Whether the last attempt to grow failed. Emscripten retries with smaller sizes.
 */
function limitMemory(maxBytes) {
  const status = { isExhausted: false };
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pageCount) {
    status.isExhausted = true;
    if (this.buffer.byteLength + pageCount * WASM_PAGE_BYTES > maxBytes) {
      throw new RangeError(`The memory cannot exceed ${maxBytes} bytes.`);
    }
    const previousPageCount = grow.call(this, pageCount);
    status.isExhausted = false;
    return previousPageCount;
  };
  return status;
}

/**
 * Returns an interrupt buffer that receives SIGINT periodically, when `runtime` reads the property that holds it. This
 * needs no `SharedArrayBuffer`, and is three times as fast as a getter on the buffer's element.
 * @param {object} runtime Pyodide's Emscripten module.
 * @returns {Int32Array}
 */
function createTimer(runtime) {
  const buffer = new Int32Array(1);
  let readCount = 0;
  let nextTime = 0;
  Object.defineProperty(runtime, "Py_EmscriptenSignalBuffer", {
    get() {
      readCount = (readCount + 1) % BUFFER_READS_PER_CLOCK_READ;
      if (readCount === 0 && performance.now() >= nextTime) {
        nextTime = performance.now() + TIMER_MILLISECONDS;
        buffer[0] = SIGINT;
      }
      return buffer;
    },
    set() {},
  });
  return buffer;
}

/**
 * Returns the function that runs a job. It passes each encoded `JobUpdate` to `post`, and throws afterwards if the
 * interpreter can no longer be used.
 * @param {{pyodide: any, engine: any, post: (bytes: Uint8Array) => void}} options
 * @returns {{runJob: (bytes: Uint8Array) => void}}
 */
export function createBridge({ pyodide, engine, post }) {
  const runtime = pyodide._module;
  pyodide.pyimport("sys").path.append(PACKAGE_DIRECTORY);
  const job = pyodide.pyimport("searchlab.job");
  const reserveBuffer = pyodide.pyimport("searchlab.channel").reserve_buffer;
  protectStack(runtime, job.list_container_type_addresses());
  const memory = limitMemory(engine.getMaxPythonMemoryBytes());
  const timer = createTimer(runtime);
  let bufferAddress = 0;
  let bufferLength = 0;
  /** @type {unknown} */
  let fatalError;

  /** @type {(byteCount: number) => Uint8Array} */
  const readMessage = (byteCount) => runtime.HEAPU8.subarray(bufferAddress, bufferAddress + byteCount);
  /** @type {(bytes: Uint8Array) => void} */
  const writeMessage = (bytes) => {
    if (bytes.length > bufferLength) reserveBuffer(bytes.length);
    runtime.HEAPU8.set(bytes, bufferAddress);
  };
  /** @type {(memoryview: any) => void} */
  const registerBuffer = (memoryview) => {
    const view = memoryview.getBuffer();
    bufferAddress = view.data.byteOffset;
    bufferLength = view.data.length;
    view.release();
  };
  /** @type {(byteCount: number) => void} */
  const callEngine = (byteCount) => writeMessage(engine.answerPython(readMessage(byteCount)));
  const serveRequest = job.connect(callEngine, registerBuffer);

  const host = {
    post,
    /** @type {() => number} */
    readClock: () => performance.now(),
    /** @type {() => boolean} */
    takeMemoryFailure() {
      const { isExhausted } = memory;
      memory.isExhausted = false;
      return isExhausted;
    },
    /** @type {(request: Uint8Array) => Uint8Array} */
    callPython(request) {
      if (fatalError) throw fatalError;
      try {
        writeMessage(request);
        return readMessage(serveRequest());
      } catch (error) {
        fatalError ??= error;
        throw fatalError;
      }
    },
  };

  return {
    runJob(bytes) {
      memory.isExhausted = false;
      pyodide.setInterruptBuffer(timer);
      engine.runJob(bytes, host);
      if (fatalError) throw fatalError;
      pyodide.setInterruptBuffer(undefined);
    },
  };
}
