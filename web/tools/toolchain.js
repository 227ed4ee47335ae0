// Finds the tools that compile the game for a browser, and runs them.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** Apart from the desktop's build, which another compiler may have made. */
export const WORK = path.join(ROOT, "target", "web");
export const TARGET = "wasm32-unknown-unknown";

const OLDEST_CLANG = 20;
/** Every visitor downloads all of it. The few loops that must be fast say so themselves. */
const PROFILE = ['opt-level="z"', "lto=true"];

/** Something that the user can mend, worded as the game words its errors. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {string} [help]
   */
  constructor(message, help) {
    super(`error: ${message}` + (help ? `\n  = help: ${help}` : ""));
  }
}

/** @param {() => Promise<unknown>} work */
export async function exitOnFailure(work) {
  try {
    await work();
  } catch (thrown) {
    const errors = thrown instanceof AggregateError ? thrown.errors : [thrown];
    if (!errors.every((error) => error instanceof Failure)) throw thrown;
    console.error(errors.map((error) => error.message).join("\n\n"));
    process.exitCode = 1;
  }
}

export class Toolchain {
  /** @type {NodeJS.ProcessEnv} */
  #env = { ...process.env, CARGO_TARGET_DIR: WORK };
  /** @type {Failure[]} */
  #missing = [];

  /** Throws one failure for each tool that is missing. */
  constructor() {
    const { LUAMINO_WEB_PATH, PATH } = process.env;
    this.#env.PATH = [LUAMINO_WEB_PATH, PATH].filter(Boolean).join(path.delimiter);
    this.#findRust();
    this.#findClang();
    this.#findLibc();
    this.#findBindgen();
    if (!this.#ask("xz", "--version")) {
      this.#lack("xz is missing", "run `apt install xz-utils`, or install Homebrew's xz");
    }
    if (this.#missing.length > 0) throw new AggregateError(this.#missing);
  }

  /** Installs the packages that the page's code imports, unless they are as the lock file says. */
  installPackages() {
    const web = path.join(ROOT, "web");
    const changed = (/** @type {string} */ file) =>
      statSync(path.join(web, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (changed("node_modules/.package-lock.json") >= changed("package-lock.json")) return;
    this.run("npm", ["ci", "--prefix", web, "--ignore-scripts", "--no-audit", "--no-fund"]);
  }

  /** Gives the folder that the game's build script wrote in. */
  compileLibrary() {
    const flags = ["--crate-type", "cdylib", "--message-format", "json-render-diagnostics"];
    const messages = this.cargo("rustc", flags)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    return messages.find(({ out_dir }) => /luamino-\w+.out$/.test(out_dir ?? "")).out_dir;
  }

  /**
   * @param {string} command
   * @param {string[]} rest
   */
  cargo(command, rest) {
    const features = ["--no-default-features", "--features", "site"];
    const build = ["--lib", "--locked", "--release", "--target", TARGET];
    const profile = PROFILE.flatMap((setting) => ["--config", `profile.release.${setting}`]);
    return this.run("cargo", [command, ...build, ...profile, ...features, ...rest]);
  }

  /**
   * Gives what it prints. Its errors are shown as they come.
   * @param {string} program
   * @param {string[]} args
   */
  run(program, args) {
    const { status, stdout } = spawnSync(program, args, {
      cwd: ROOT,
      env: this.#env,
      stdio: ["ignore", "pipe", "inherit"],
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (status !== 0) throw new Failure(`\`${program} ${args.join(" ")}\` failed`);
    return stdout;
  }

  /**
   * What a program prints, or nothing if it cannot be run.
   * @param {string} program
   * @param {string[]} args
   */
  #ask(program, ...args) {
    const answer = spawnSync(program, args, { cwd: ROOT, env: this.#env, encoding: "utf8" });
    return answer.status === 0 ? answer.stdout.trim() : "";
  }

  /**
   * @param {string} message
   * @param {string} help
   */
  #lack(message, help) {
    this.#missing.push(new Failure(message, help));
  }

  #findRust() {
    const library = this.#ask("rustc", "--print", "target-libdir", "--target", TARGET);
    if (!library) {
      this.#lack(
        "Rust is missing",
        `install it from rustup.rs, then \`rustup target add ${TARGET}\``,
      );
    } else if (!existsSync(library)) {
      this.#lack(
        `Rust's ${TARGET} target is missing`,
        `run \`rustup target add ${TARGET}\`, or install conda-forge's rust and rust-std-${TARGET}`,
      );
    }
  }

  #findClang() {
    const suffixes = ["", ...Array.from({ length: 10 }, (_, newer) => `-${OLDEST_CLANG + newer}`)];
    const clang = suffixes
      .map((suffix) => `clang${suffix}`)
      .find(
        (name) =>
          parseInt(this.#ask(name, "-dumpversion")) >= OLDEST_CLANG &&
          this.#ask(name, "--print-targets").includes("wasm32"),
      );
    const archiver = suffixes
      .map((suffix) => `llvm-ar${suffix}`)
      .find((name) => this.#ask(name, "--version"));
    const help = (/** @type {string} */ name) =>
      `install conda-forge's ${name}, Homebrew's llvm, or the WASI SDK, and put its bin folder in LUAMINO_WEB_PATH`;
    if (!clang) {
      this.#lack(`Clang ${OLDEST_CLANG} or later, with WebAssembly, is missing`, help("clang"));
    }
    if (!archiver) this.#lack("llvm-ar is missing", help("llvm-tools"));
    this.#env.TARGET_CC = clang;
    this.#env.TARGET_AR = archiver;
  }

  #findLibc() {
    const given = process.env.WASI_SYSROOT;
    const usual = ["/usr", "/usr/share/wasi-sysroot", "/opt/wasi-sdk/share/wasi-sysroot"];
    const found = (given ? [path.resolve(given)] : usual)
      .flatMap((root) =>
        ["wasm32-wasip1", "wasm32-wasi"].map((target) => ({
          WASI_INCLUDE_DIR: path.join(root, "include", target),
          WASI_LIB_DIR: path.join(root, "lib", target),
        })),
      )
      .find((folders) => existsSync(path.join(folders.WASI_LIB_DIR, "libc.a")));
    if (!found) {
      this.#lack(
        given ? `wasi-libc is not in WASI_SYSROOT, ${given}` : "wasi-libc is missing",
        "run `apt install wasi-libc`, or set WASI_SYSROOT to the WASI SDK's share/wasi-sysroot",
      );
    }
    Object.assign(this.#env, found);
  }

  /** The program and the crate must be of one version. */
  #findBindgen() {
    const lock = readFileSync(path.join(ROOT, "Cargo.lock"), "utf8");
    const wanted = lock.match(/name = "wasm-bindgen"\s+version = "(.+)"/)?.[1];
    const found = this.#ask("wasm-bindgen", "--version").split(" ")[1];
    if (found !== wanted) {
      this.#lack(
        `wasm-bindgen ${wanted} is missing` + (found ? ` (this one is ${found})` : ""),
        `run \`cargo install wasm-bindgen-cli --version ${wanted}\``,
      );
    }
  }
}
