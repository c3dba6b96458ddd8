// What bundle.js provides.

declare module "built:core" {
  /** The part of Emscripten's module that the worker uses. */
  export interface Module {
    HEAPU8: Uint8Array;
    FS: { writeFile(path: string, bytes: Uint8Array): void; unlink(path: string): void; chdir(path: string): void };
    _vida_request(size: number): number;
    _vida_call(): void;
    _vida_output(which: number): number;
    _vida_output_size(which: number): number;
  }
  export default function load(options: { wasmBinary: Uint8Array; locateFile(name: string): string }): Promise<Module>;
}

declare module "built:spanish" {
  const messages: Record<string, string>;
  export default messages;
}
