import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';

export interface Row {
  what: string;
  figure: string;
  target?: string;
}

type Part = (options: { data: string }) => Promise<Row[]>;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', multiple: true } },
});
const parts = readdirSync(import.meta.dirname).flatMap((file) => file.match(/^(.+)\.bench\.ts$/)?.[1] ?? []);
const [data] = positionals;
if (!data || values.only?.some((name) => !parts.includes(name))) {
  console.error(`Usage: npm run bench -- DATA_FOLDER [--only PART]...\nParts: ${parts.join(', ')}`);
  process.exit(2);
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of values.only ?? parts) {
  const { default: run }: { default: Part } = await import(`./${name}.bench.ts`);
  const rows = await run({ data });
  console.log(`\n## ${name}\n\n| What | Figure | Target |\n|---|---|---|`);
  for (const { what, figure, target = '' } of rows) console.log(`| ${what} | ${figure} | ${target} |`);
}
