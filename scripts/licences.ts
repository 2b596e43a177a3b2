/**
 * Checks the licence of everything that ships inside the programs: `licences [FILE [TARGET [PROGRAM...]]]`.
 * Given a file, it writes their notices there.
 */

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import satisfies from "spdx-satisfies";

/** None of these puts terms on Freehold's own code. MPL-2.0 asks that we say where its files' source is. */
const ACCEPTED = [
  ...["MIT", "Apache-2.0", "Apache-2.0 WITH LLVM-exception", "BSD-2-Clause", "BSD-3-Clause", "ISC"],
  ...["Zlib", "CC0-1.0", "Unicode-3.0", "MPL-2.0", "OFL-1.1"],
];

const [destination, target = "host-tuple", ...named] = process.argv.slice(2);
const programs = named.length > 0 ? named : ["freehold", "freehold-app"];

interface Dependency {
  name: string;
  version: string;
  license?: string | null;
  repository?: string | null;
  folder: string;
}

type Crate = Omit<Dependency, "folder"> & { manifest_path: string; source: string | null };

function cargo(...words: string[]): string {
  return execFileSync("cargo", [...words, "--locked"], { encoding: "utf8", maxBuffer: 2 ** 26 });
}

function crates(): Dependency[] {
  const packages = programs.map((program) => `--package=${program}`);
  const linked = cargo("tree", ...packages, `--target=${target}`, "--edges=normal", "--prefix=none");
  const shipped = new Set(linked.match(/^\S+ v\S+/gm));
  const metadata = cargo("metadata", "--format-version=1", `--filter-platform=${target}`);
  return (JSON.parse(metadata) as { packages: Crate[] }).packages
    .filter(({ name, version, source }) => source && shipped.has(`${name} v${version}`))
    .map((crate) => ({
      ...crate,
      // Cargo once spelt a choice with a slash.
      license: crate.license?.replaceAll(/ *\/ */g, " OR "),
      folder: dirname(crate.manifest_path),
    }));
}

function npmPackages(): Dependency[] {
  type Lock = { packages: Record<string, { version: string; license?: string; dev?: boolean }> };
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8")) as Lock;
  return Object.entries(packages)
    .filter(([folder, { dev }]) => folder && !dev)
    .map(([folder, entry]) => ({ ...entry, folder, name: folder.replace(/.*node_modules\//, "") }));
}

/** Lists every dependency, and then each distinct licence text once, under those that carry it. */
function notices(dependencies: Dependency[]): string {
  const carriers = new Map<string, string[]>();
  for (const { name, folder } of dependencies) {
    for (const file of readdirSync(folder, { withFileTypes: true })) {
      if (!file.isFile() || !/^(licen[cs]e|copying|copyright|notice)/i.test(file.name)) continue;
      const text = readFileSync(join(folder, file.name), "utf8").trim();
      carriers.set(text, [...(carriers.get(text) ?? []), name]);
    }
  }
  const list = dependencies.map(({ name, version, license, repository }) =>
    `${name} ${version}: ${license}. ${repository ?? ""}`.trim(),
  );
  return [
    "Freehold is under the MIT or the Apache 2.0 licence, as you choose.",
    readFileSync("LICENSE-MIT", "utf8"),
    readFileSync("LICENSE-APACHE", "utf8"),
    `It contains this work of others, unchanged:\n\n${list.join("\n")}`,
    ...[...carriers].map(([text, names]) => `${names.join(", ")}\n\n${text}`),
  ].join(`\n\n${"=".repeat(80)}\n\n`);
}

const dependencies = [...crates(), ...(programs.includes("freehold-app") ? npmPackages() : [])];
const refused = dependencies.filter(({ license }) => !license || !satisfies(license, ACCEPTED));
for (const { name, version, license } of refused) {
  console.error(`${name} ${version} is under ${license ?? "no stated licence"}, which is not accepted.`);
}
if (refused.length > 0) process.exit(1);

if (destination) writeFileSync(destination, notices(dependencies));
console.log(`The licences of all ${dependencies.length} dependencies are accepted.`);
