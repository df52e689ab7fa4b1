// Reading a span on a GPU is nearly all matrix products. llama.cpp's WebGPU kernel for them keeps its tiles row by
// row, so neighbouring threads ask the same bank of workgroup memory for one number each, and queue.
// `retile` keeps that kernel's bindings and its code for unpacking weights, and replaces the rest. Our tiles hold
// runs of four numbers, laid out so that neighbouring threads read neighbouring runs.
//
// A workgroup of 8 by 8 threads makes 32 by 32 of the result, 4 by 4 each, and takes the shared dimension 32 at a time.

const four = (line: (index: number) => string, between = '\n') => [0, 1, 2, 3].map(line).join(between);

/** Fills a tile from an array of floats, with zeros past its edges. */
function filler(code: string, source: 'src0' | 'src1'): string {
  const [limit, stride] = source === 'src0' ? ['params.m', 'params.stride_01'] : ['params.n', 'params.stride_11'];
  const run = code.includes(`${source}: array<vec4`)
    ? `${source}[at / 4u]`
    : four((i) => `select(f16(), f16(${source}[at + ${i}u]), k + ${i}u < params.k)`, ', ');
  return `
    fn fill_${source}(thread: u32, base: u32, first: u32, first_k: u32) {
      for (var i = thread; i < 256u; i += TOTAL_WORKGROUP_SIZE) {
        let line = i / 8u;
        let k = first_k + i % 8u * 4u;
        let at = base + (first + line) * ${stride} + k;
        var run = vec4<f16>();
        if (first + line < ${limit} && k < params.k) { run = vec4<f16>(${run}); }
        tile_${source}[place(line, i % 8u)] = run;
      }
    }`;
}

function kernel(code: string, quantised: boolean): string {
  const write = code.includes('dst: array<vec4')
    ? 'if (row < params.m) { dst[(at + row) / 4u] = sums; }'
    : four((i) => `if (row + ${i}u < params.m) { dst[at + row + ${i}u] = sums[${i}]; }`);
  return `
    const TOTAL_WORKGROUP_SIZE = 64u;
    const TILE_SRC0_SHMEM = 1024u;
    const TILE_SRC1_SHMEM = 1024u;

    // One spare place after every 32 spreads the writers over the banks too.
    var<workgroup> tile_src0: array<vec4<f16>, 8 * 33>;
    var<workgroup> tile_src1: array<vec4<f16>, 8 * 33>;
    fn place(line: u32, run: u32) -> u32 { return run * 33u + line % 4u * 8u + line / 4u; }

    ${quantised ? '' : filler(code, 'src0')}
    ${filler(code, 'src1')}

    // Every unpacker gives each thread whole runs, so no two threads write to one vector.
    fn put_weight(index: u32, weight: f16) { tile_src0[place(index / 32u, index % 32u / 4u)][index % 4u] = weight; }

    fn write_sums(batch: u32, column: u32, row: u32, sums: vec4<f32>) {
      if (column >= params.n) { return; }
      let at = params.offset_dst + (batch * params.n + column) * params.m;
      ${write}
    }

    @compute @workgroup_size(TOTAL_WORKGROUP_SIZE)
    fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>,
            @builtin(local_invocation_index) thread: u32) {
      let tiles_down = (params.m + 31u) / 32u;
      let tiles = tiles_down * ((params.n + 31u) / 32u);
      let number = group.y * groups.x + group.x;
      let batch = number / tiles;
      let inner_batches = params.bs02 * params.broadcast2;
      if (batch >= inner_batches * params.bs03 * params.broadcast3) { return; }
      let outer = batch / inner_batches;
      let inner = batch % inner_batches;
      let base0 = params.offset_src0 + outer / params.broadcast3 * params.stride_03
        + inner / params.broadcast2 * params.stride_02;
      let base1 = params.offset_src1 + outer * params.stride_13 + inner * params.stride_12;
      let first_row = number % tiles % tiles_down * 32u;
      let first_column = number % tiles / tiles_down * 32u;
      let row = thread % 8u * 4u;
      let column = thread / 8u * 4u;

      ${four((i) => `var sums${i} = vec4<f32>();`)}
      for (var k = 0u; k < params.k; k += 32u) {
        ${quantised ? 'init_shmem_src0' : 'fill_src0'}(thread, base0, first_row, k);
        fill_src1(thread, base1, first_column, k);
        workgroupBarrier();
        if (first_column + column < params.n) {
          for (var run = 0u; run < 8u; run++) {
            let rows = mat4x4<f32>(${four((i) => `vec4<f32>(tile_src0[place(row + ${i}u, run)])`, ', ')});
            ${four((i) => `sums${i} += vec4<f32>(tile_src1[place(column + ${i}u, run)]) * rows;`)}
          }
        }
        workgroupBarrier();
      }
      ${four((i) => `write_sums(batch, first_column + column + ${i}u, first_row + row, sums${i});`)}
    }`;
}

/** Gives back any other shader as it is. */
export function retile(code: string): string {
  // llama.cpp starts a workgroup for each of its own tiles, so ours must be the same size.
  const tiles = [...code.matchAll(/const TILE_SRC[01]_SHMEM = (\d+)u? \* 8u? \* 4u?;/g)];
  const quantised = code.includes('src0: array<u32>');
  const isPlain =
    code.includes('params.broadcast2') && !code.includes('merged_src') && !code.includes('bf16_word_to_f32(src0');
  if (!isPlain || tiles.length !== 2 || (quantised && tiles[0]?.[1] !== '32')) return code;
  const kept = code.slice(0, code.indexOf('fn get_local_n'));
  return kept.replace(/\bshmem\[([^\]]+)\]\s*=([^;]+);/g, 'put_weight($1,$2);') + kernel(code, quantised);
}
