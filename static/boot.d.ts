// The globals that `./dev package` provides to the scripts in this directory, and those that they define.

interface Mounted {
  run(scenario: string, tables: boolean): Promise<unknown>;
  check(scenario: string, heuristic: string | undefined): Promise<unknown>;
  load(scenario: string): Promise<void>;
  seek(step: unknown): Promise<void>;
  setPlaying(playing: boolean): void;
  step(): number;
  steps(): number;
  isPlaying(): boolean;
  onStep(listener: () => void): void;
  unmount(): void;
}

interface Position {
  step: number;
  steps: number;
  playing: boolean;
}

interface Api {
  run(scenario: unknown, options?: { tables?: boolean }): Promise<unknown>;
  check(scenario: unknown, options?: { heuristic?: string }): Promise<unknown>;
  load(scenario: unknown): Promise<void>;
  seek(step: unknown): Promise<void>;
  play(): Promise<void>;
  pause(): Promise<void>;
  position(): Promise<Position>;
  unmount(): Promise<void>;
}

interface HostMessage {
  scenario?: unknown;
  step?: unknown;
}

type OnSave = (autosave: string, words: string[]) => void;
/** `mountId` distinguishes an app from others in the tab. If it is undefined, nothing is stored. */
type Mount = (element: Element, address: string, mountId: string | undefined) => Promise<Api>;

interface Window {
  searchlab: Partial<Api> & { mount(element: Element, address?: string): Promise<Api> };
}

type AssetName = "editor" | "python";
type AssetErrorCode = "not_included" | "download_failed" | "outdated";
type OnProgress = (fraction: number) => void;

/** A script in dist/. `path` is relative to searchlab.js. */
interface AssetPartEntry {
  path: string;
  hash: string;
  byteCount: number;
}

interface AssetPart {
  hash: string;
  /** An asset's first part returns its exports. Each other part returns a segment of its data, in base64. */
  evaluate(loader?: {
    readData(start: number, end: number): Promise<ArrayBuffer>;
    readEngine(): Promise<{ glue: string; wasm: ArrayBuffer }>;
  }): unknown;
}

interface HTMLScriptElement {
  searchlabPart?: AssetPart;
}

declare const ASSET_PARTS: Record<AssetName, AssetPartEntry[]>;
/** The decoder of the package xz-decompress. */
declare const XzReadableStream: new (input: ReadableStream<Uint8Array>) => ReadableStream<Uint8Array>;
/** Contains wasm-bindgen's glue, whose text a worker needs. */
declare function createBindings(): typeof wasm_bindgen;
declare const PACKED_WASM: string;
declare const STYLES: string;
/** The notice of `index.html` for a browser that cannot run the app, as plain text. */
declare const TOO_OLD: string;
/** The whole script, whose text lets the app save a copy of itself. */
declare function program(): void;

declare const wasm_bindgen: {
  (options: { module_or_path: ArrayBuffer }): Promise<unknown>;
  prepare(source: () => [script: string, styles: string], onPanic: (cause: string) => void, script: string | undefined): void;
  mount(root: Element, address: string, mountId: string | undefined, onSave: OnSave): Mounted;
  mountPage(root: Element, onSave: OnSave): Mounted;
};
