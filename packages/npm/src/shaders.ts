// What `inspect` gives for a shader. Keys that only some stages or kinds have are left open.

export interface Container {
  [key: string]: unknown;
  parts: string[];
  part_sizes: number[];
  signature: "unsigned" | "bypassed" | "valid" | "mismatch" | "unchecked";
}

export interface Dxil {
  [key: string]: unknown;
  dxil_version?: [number, number];
  validator_version?: [number, number];
  shader_model?: { kind: string; major: number; minor: number };
  entries: DxilEntry[];
  resources: DxilResource[];
}

export interface DxilEntry {
  [key: string]: unknown;
  name: string;
  function: string | null;
  stage: string;
  shader_flag_names: string[];
  num_threads?: [number, number, number];
}

export interface DxilResource {
  [key: string]: unknown;
  class: "srv" | "uav" | "cbv" | "sampler";
  id: number;
  name: string;
  space: number;
  lower_bound: number;
  range_size: number;
}

export interface Spirv {
  version: [number, number];
  entry_points: SpirvEntryPoint[];
  constants: SpirvConstant[];
  resources: SpirvResource[];
  blocks: SpirvBlock[];
  /** What the module uses that irlens has no rules for. */
  unchecked: string[];
}

export interface SpirvEntryPoint {
  name: string;
  execution_model: string;
  function: number;
  local_size?: [number, number, number];
  inputs: SpirvVarying[];
  outputs: SpirvVarying[];
}

export interface SpirvVarying {
  id: number;
  name: string;
  type: string;
  location?: number;
  component?: number;
  built_in?: string;
  qualifiers?: string[];
}

export interface SpirvConstant {
  [key: string]: unknown;
  id: number;
  opcode: string;
  type_id: number | null;
  type: string;
  value: string;
  bits?: string;
  spec_id?: number;
}

export interface SpirvResource {
  id: number;
  name: string;
  kind: string;
  type: string;
  set: number | null;
  binding: number | null;
  count: number | null;
  /** The `id` of its layout among the `blocks`. */
  block?: number;
}

/** In bytes. */
export interface SpirvBlock {
  id: number;
  name: string;
  size: number;
  members: { name: string; type: string; depth: number; offset: number; size: number; padding: number }[];
}
